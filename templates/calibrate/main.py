# Times four kinds of work, and prints the value for arbiter calibrate --judge-ms. It reads no input.
import math
import time

state = 1


def draw():
    global state
    state = state * 48271 % 2147483647
    return state


def branches():
    return sorted(draw() for _ in range(500000))[1000]


def reals():
    return sum(math.exp(-math.sqrt(draw() * 1e-9)) for _ in range(800000))


def memory():
    table, at = list(range(1 << 21)), 0
    for _ in range(400000):
        at = table[(at + draw()) % len(table)]
    return at


def containers():
    keys = set()
    for _ in range(600000):
        keys ^= {draw() % 50000}
    return len(keys)


def measure(work):
    start = time.perf_counter()
    work()
    return math.ceil(1000 * (time.perf_counter() - start))


print(*map(measure, (branches, reals, memory, containers)), sep=",")
