"""Private. Search and odds: `solver` sees the order of the stock, and `caddie` does not.

These files are plain Python, and put `questions` to the `kernels`. Those run either compiled in
advance, in the WebAssembly `module`, or `native`ly, once Numba has compiled them.
"""
