import { type Files, Folder, sumCases } from './folder.ts';

/** A workspace whose one case wants 3, with `config` as its problem.toml. */
export function onJudge(config: string, files: Files) {
  const folder = new Folder({ ...sumCases(), 'cases/sum/problem.toml': config, ...files });
  const validate = async (name: string, env = {}) => {
    const { checks, safe, submit } = await folder.json(['validate', name], { env });
    const having = (wanted: string) =>
      checks
        .flatMap(({ status, name: check, message }) => (status === wanted ? `${check}: ${message}` : []))
        .join('\n');
    return {
      safe,
      submit,
      text: submit && folder.read(submit),
      failed: having('fail'),
      warned: having('warn'),
    };
  };
  return { folder, validate };
}
