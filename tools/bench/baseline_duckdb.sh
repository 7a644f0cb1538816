#!/usr/bin/env bash
# baseline_duckdb.sh CSV PDF: draws the medians and quartiles of time by size for each system, and
# prints them.
set -euo pipefail

points=$(duckdb -csv -noheader -c "
    select system, size, q[2], q[1], q[3]
    from (select system, size, quantile_cont(time_ms, [0.25, 0.5, 0.75]) as q
          from '$1' group by all)
    order by all")
gnuplot <<END
\$points << POINTS
$points
POINTS
set terminal pdfcairo; set output '$2'; set datafile separator ','
set logscale xy; set xlabel 'size'; set ylabel 'Time (ms)'
plot for [name in 'Base Tuned Ours'] \$points \
    using 2:(strcol(1) eq name ? \$3 : NaN):4:5 with yerrorlines title name
END
echo "$points"
