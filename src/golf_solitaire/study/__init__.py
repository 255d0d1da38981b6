"""Private. Players run over many deals, with statistics and charts."""
