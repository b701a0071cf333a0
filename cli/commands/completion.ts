// Shell completion. The scripts are thin: they ask `arbiter completion --line=…` what may come next.
import type { Command } from 'commander';
import { Session } from '../../api/index.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { ExitCode } from '../exit-code.ts';
import type { Call } from '../output/present.ts';
import { print } from '../output/print.ts';

const SCRIPTS: Record<string, string> = {
  bash: `_arbiter() {
  local word
  COMPREPLY=()
  while IFS= read -r word; do
    [[ $word == "$2"* ]] && COMPREPLY+=("$word")
  done < <(arbiter completion --line="\${COMP_LINE:0:COMP_POINT}" 2> /dev/null)
}
complete -o default -o filenames -F _arbiter arbiter`,
  zsh: `_arbiter() {
  compadd -- \${(f)"$(arbiter completion --line="$LBUFFER" 2> /dev/null)"} || _files
}
compdef _arbiter arbiter`,
  fish: `complete -c arbiter -a '(arbiter completion --line=(commandline -cp) 2> /dev/null)'`,
};

/** What may stand at the end of `line`. Where there is nothing, the shell offers files. */
async function candidates(session: Session, line: string, commands: readonly Command[]): Promise<string[]> {
  const words = line.trimStart().split(/\s+/).slice(1);
  const current = words.pop() ?? '';
  const command = words.map((word) => commands.find((known) => known.name() === word)).find(Boolean);
  if (!command) return words.at(-1) === '-C' ? [] : commands.map((known) => known.name());

  const options = command.options.filter(({ hidden }) => !hidden);
  if (current.startsWith('-')) return [...options.flatMap(({ long }) => long ?? []), '--help'];
  const open = options.find(({ long, short, required }) => required && [long, short].includes(words.at(-1)));
  if (open && open.long !== '--problem' && open.long !== '--solution') return open.argChoices ?? [];

  const { problems, solutions } = await session.ask('names');
  const wanted = open?.long ?? command.registeredArguments[0]?.name() ?? '';
  if (wanted.includes('problem')) return problems;
  return /solution|^a$/.test(wanted) ? solutions : [];
}

export async function main({ session, flags: { shell, line }, program }: Call<unknown>): Promise<ExitCode> {
  const script = Object.entries(SCRIPTS).find(([name]) => name === shell)?.[1];
  if (line === undefined && script === undefined)
    throw new UserError('invalid-value', `name a shell: ${Object.keys(SCRIPTS).join(', ')}`);
  print(script ?? (await candidates(session, line ?? '', program.commands)).join('\n'));
  return ExitCode.ok;
}
