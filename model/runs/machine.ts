export interface Machine {
  /** Equal for results whose timings may be compared. */
  id: string;
  host: string;
  system: string;
  cpu: string;
  cores: number;
  memoryGiB: number;
  /** The worker's name, if the machine served a queue. */
  worker?: string;
}
