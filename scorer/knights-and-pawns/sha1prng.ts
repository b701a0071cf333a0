// Java's SecureRandom "SHA1PRNG", so that the contest's boards can be made without a JVM.
import { hash } from 'node:crypto';

const BLOCK_BYTES = 20;

export class Sha1Prng {
  readonly #state: Int8Array;
  readonly #block = new DataView(new ArrayBuffer(BLOCK_BYTES));
  #used = BLOCK_BYTES;

  constructor(seed: bigint) {
    const seedBytes = Buffer.alloc(8);
    seedBytes.writeBigInt64LE(seed);
    this.#state = Int8Array.from(Buffer.from(hash('sha1', seedBytes, 'hex'), 'hex'));
  }

  /** `java.util.Random.nextInt` for a bound that is not a power of two. */
  nextInt(bound: number): number {
    for (;;) {
      const bits = this.#nextBits(31);
      const value = bits % bound;
      if (bits - value + bound - 1 < 2 ** 31) return value;
    }
  }

  nextDouble(): number {
    return (this.#nextBits(26) * 2 ** 27 + this.#nextBits(27)) / 2 ** 53;
  }

  /** Draws 25 to 31 bits. Java takes four bytes for those, so a draw never spans two blocks. */
  #nextBits(bits: number): number {
    if (this.#used === BLOCK_BYTES) this.#nextBlock();
    const word = this.#block.getUint32(this.#used);
    this.#used += 4;
    return word >>> (32 - bits);
  }

  #nextBlock(): void {
    const state = this.#state;
    // The digest is taken as text, because allocating a buffer would cost more than the hash does.
    const bytes = hash('sha1', state, 'binary');
    this.#used = 0;
    // state += block + 1, where Java's signed bytes make the carry negative at times.
    let carry = 1;
    let changed = false;
    for (let index = 0; index < BLOCK_BYTES; index++) {
      this.#block.setUint8(index, bytes.charCodeAt(index));
      const before = state[index] ?? 0;
      const sum = before + this.#block.getInt8(index) + carry;
      state[index] = sum;
      changed ||= state[index] !== before;
      carry = sum >> 8;
    }
    if (!changed) state[0] = (state[0] ?? 0) + 1;
  }
}
