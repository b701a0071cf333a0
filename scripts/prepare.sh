#!/bin/sh
# npm runs this after `npm install` in a checkout, and to make a package of a git URL.
set -e
[ -f dist/arbiter.cjs ] && exit 0

# For `npm install -g git+…`, npm prepares a temporary clone with an inner install that is global too. That one
# installs nothing here, and replaces the folder that the outer install is filling with a link to the clone.
installed="${npm_config_global_prefix:-$npm_config_prefix}/lib/node_modules/$npm_package_name"
displaced=false
case "$PWD" in
  */git-clone*) [ "$npm_config_global" = true ] && [ -L "$installed" ] && displaced=true ;;
esac
if $displaced; then
  rm "$installed"
  mkdir "$installed"
fi

npm run --silent setup
npm run --silent build

if $displaced; then
  npm ci --global=false --include=optional --omit=dev --ignore-scripts --silent
  cp -R -P node_modules "$installed/"
fi
