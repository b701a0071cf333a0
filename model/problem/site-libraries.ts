// The libraries that judges have installed, by language. Each is named as a program asks for it: a module, a crate's
// package, or the start of a header's or an import's path.

function names(list: string): string[] {
  return list.trim().split(/\s+/);
}

// The headers are listed one by one, because an author may have a folder of their own called atcoder.
const AC_LIBRARY =
  names(`all convolution dsu fenwicktree internal_bit internal_csr internal_math internal_queue internal_scc
  internal_type_traits lazysegtree math maxflow mincostflow modint scc segtree string twosat`).map(
    (name) => `atcoder/${name}`,
  );
const ATCODER_PACKAGES = names('ac-library-js data-structure-typed immutable lodash mathjs tstl');

export const ATCODER_LIBRARIES = {
  cpp: [...AC_LIBRARY, ...names('absl boost Eigen gmp gmpxx ortools')],
  python:
    names(`acl_cpp atcoder bitarray cppyy Cython gmpy2 lightgbm more_itertools mpmath networkx numba numpy ortools
    pandas polars pulp rustworkx scipy shapely sklearn sortedcontainers sympy torch z3`),
  rust: names(`ac-library-rs alga amplify ascii bitset-fixed bitvec either fixedbitset getrandom glidesort hashbag im-rc
    indexing indexmap itertools itertools-num lazy_static libm maplit memoise multimap nalgebra ndarray num num-bigint
    num-complex num-derive num-integer num-iter num-rational num-traits once_cell ordered-float pathfinding permutohedron
    petgraph primal proconio rand rand_chacha rand_core rand_distr rand_hc rand_pcg rand_xorshift rand_xoshiro regex
    rustc-hash smallvec static_assertions superslice tap text_io varisat`),
  go: names(`github.com/emirpasic/gods github.com/liyue201/gostl github.com/monkukui/ac-library-go golang.org/x/exp
    gonum.org/v1/gonum`),
  javascript: ATCODER_PACKAGES,
  typescript: ATCODER_PACKAGES,
};

export const YUKICODER_LIBRARIES = {
  cpp: [...AC_LIBRARY, 'boost'],
  rust: names('num proconio'),
};
