/** One line of a checklist, as `validate` and `doctor` give them. */
export interface Check {
  name: string;
  status: 'pass' | 'warn' | 'fail' | 'skip';
  message: string;
}
