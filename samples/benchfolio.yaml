# Settings for the sample night. None is required: without this file the report still comes out,
# with a warning that the roofline's variants have no flop counts. `benchfolio init` lists every key.

report:
  title: Nightly performance
  notice: Sample data. The roofline and the sorts are measured; every other figure, and the history, is made up.
  commit_url: https://example.org/project/commit/{commit}

inputs:
  exclude: [history, paper, "*.md", "*.c"]

changes:
  # In percent. Builds share their machine with other jobs, so they get more room.
  threshold: {"*": 5, "build-cost/*": 10}
  # Overheads lie near zero, so their threshold is in percentage points.
  absolute: {"overhead/*": 1}

collectives:
  tie_pct: 5 # series this close count as level
  slow_pct: 10 # among many node pairs, name those this far below the median

ops:
  # The profile is one layer of a language model, between its embedding and its final norm.
  skip_first: 1
  skip_last: 1
  estimate_full_model: 32 # layers; the skipped ops count once

roofline:
  flops: # of one iteration, in Python's arithmetic; n_p is a log's N_P
    naive: 2 * n_p ** 3
    reordered: 2 * n_p ** 3
    tiled: 2 * n_p ** 3
  reference: naive # speed-ups compare with this variant
  roofs: # from `matmul roofs`; see roofline/matmul.c
    - {name: AVX2 FMA, flops_per_cycle: 16}
    - {name: scalar FMA, flops_per_cycle: 4}
    - {name: L2, bytes_per_cycle: 58}
    - {name: DRAM, bytes_per_cycle: 14}

build_cost:
  # Operators that CI does not build. Globs match with or without _apt.
  exclude: [moe_gather_v2, moe_inplace_index_add, moe_inplace_index_add_with_sorted, moe_masked_scatter]
  # Operators whose variants must be built together: each becomes one unit.
  merge: ["moe_token_*permute_with_routing_map*"]
  # Split the units over three CI workers.
  groups: 3

benchmarks:
  rows: 8 # of each file's table; data/benchmarks.csv has them all
