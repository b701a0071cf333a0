// The names of standard modules and headers. A file of such a name beside a solution is another solution, a
// program or data, and not a library.

const PYTHON_MODULES = `
abc annotationlib argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2 cProfile
calendar cmath cmd code codecs codeop collections colorsys compileall compression concurrent configparser
contextlib contextvars copy copyreg csv ctypes curses dataclasses datetime dbm decimal difflib dis doctest
email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools
gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib importlib
inspect io ipaddress itertools json keyword linecache locale logging lzma mailbox marshal math mimetypes
mmap modulefinder msvcrt multiprocessing netrc nt ntpath nturl2path numbers opcode operator optparse os
pathlib pdb pickle pickletools pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty
pwd py_compile pyclbr pydoc pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched
secrets select selectors shelve shlex shutil signal site smtplib socket socketserver sqlite3 sre_compile
sre_constants sre_parse ssl stat statistics string stringprep struct subprocess symtable sys sysconfig
syslog tabnanny tarfile tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib
trace traceback tracemalloc tty turtle types typing unicodedata unittest urllib uuid venv warnings wave
weakref webbrowser winreg winsound wsgiref xml xmlrpc zipapp zipfile zipimport zlib zoneinfo
`;

const CPP_HEADERS = `
algorithm any array atomic barrier bit bitset cassert ccomplex cctype cerrno cfenv cfloat charconv chrono
cinttypes ciso646 climits clocale cmath codecvt compare complex concepts condition_variable coroutine csetjmp
csignal cstdarg cstdbool cstddef cstdint cstdio cstdlib cstring ctgmath ctime cuchar cwchar cwctype deque
exception execution expected filesystem flat_map flat_set format forward_list fstream functional future
generator initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map mdspan
memory memory_resource mutex new numbers numeric optional ostream print queue random ranges ratio regex
scoped_allocator semaphore set shared_mutex source_location span spanstream sstream stack stacktrace stdexcept
stdfloat stop_token streambuf string string_view syncstream system_error thread tuple type_traits typeindex
typeinfo unordered_map unordered_set utility valarray variant vector version
`;

export function isStandardModule(name: string): boolean {
  return PYTHON_MODULES.split(/\s/).includes(name);
}

export function isStandardHeader(name: string): boolean {
  return CPP_HEADERS.split(/\s/).includes(name);
}

const C_HEADERS = `
aio alloca assert byteswap complex cpuid ctype cxxabi dirent dlfcn endian err errno execinfo fcntl features fenv float
getopt inttypes iso646 libgen limits locale malloc math memory omp poll pthread quadmath regex sched search semaphore
setjmp signal spawn stdalign stdarg stdatomic stdbit stdbool stdckdint stddef stdint stdio stdio_ext stdlib stdnoreturn
string strings termios tgmath threads time uchar ucontext unistd values wchar wctype
`;
const TOOLCHAIN_HEADER =
  /^(bits|ext|tr1|tr2|experimental|debug|parallel|decimal|backward|sys|linux|asm|arpa|net|netinet)\/|^(\w*intrin|arm_\w+|mm_malloc)\.h$/;

/** Whether a header, spelt as in an `#include`, comes with the usual C and C++ toolchains. */
export function isToolchainHeader(place: string): boolean {
  return (
    isStandardHeader(place) ||
    TOOLCHAIN_HEADER.test(place) ||
    C_HEADERS.split(/\s/).some((name) => place === `${name}.h`)
  );
}
