/** One line of the checklist that `validate` or `doctor` prints. */
export interface Check {
  name: string;
  status: 'pass' | 'warn' | 'fail' | 'skip';
  message: string;
}
