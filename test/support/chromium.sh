#!/bin/sh
# Starts Chromium without the hidden pages that it renders for each new window, which double the cost of a test.
# Only the last --disable-features counts, so they are added to Playwright's own list.
for word do
  shift
  case $word in
    --disable-features=*) word=$word,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess ;;
  esac
  set -- "$@" "$word"
done
exec chromium "$@"
