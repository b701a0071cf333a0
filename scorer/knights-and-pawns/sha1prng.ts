// Java's SecureRandom "SHA1PRNG", so that the contest's boards can be made without a JVM.
import { createHash } from 'node:crypto';

const BLOCK_BYTES = 20;

function sha1(bytes: Buffer): Buffer {
  return createHash('sha1').update(bytes).digest();
}

export class Sha1Prng {
  readonly #state: Buffer;
  #block: Buffer = Buffer.alloc(0);
  #used = 0;

  constructor(seed: bigint) {
    const seedBytes = Buffer.alloc(8);
    seedBytes.writeBigInt64LE(seed);
    this.#state = sha1(seedBytes);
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

  /** For 25 to 31 bits: Java takes four bytes, which divide a block evenly. */
  #nextBits(bits: number): number {
    if (this.#used === this.#block.length) this.#nextBlock();
    const word = this.#block.readUInt32BE(this.#used);
    this.#used += 4;
    return word >>> (32 - bits);
  }

  #nextBlock(): void {
    const state = this.#state;
    this.#block = sha1(state);
    this.#used = 0;
    // state += block + 1, where Java's signed bytes make the carry negative at times.
    let carry = 1;
    let changed = false;
    for (let index = 0; index < BLOCK_BYTES; index++) {
      const sum = state.readInt8(index) + this.#block.readInt8(index) + carry;
      changed ||= state[index] !== (sum & 0xff);
      state[index] = sum & 0xff;
      carry = sum >> 8;
    }
    if (!changed) state[0] = state.readUInt8(0) + 1;
  }
}
