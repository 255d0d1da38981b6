"""All that Numba compiles. After any change here, run `python scripts/build_wasm.py`."""
