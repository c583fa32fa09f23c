# The axes and the data.
# Reads: x_low, x_high, x_log, the tables x_tick and x_rule, the same for y, the tables band and
# series, and $points, which has a block for each series with the columns
#   x  y  x_low  x_high  y_low  y_high

if (x_log) { set logscale x }
if (y_log) { set logscale y }
set xrange [x_low:x_high]
set yrange [y_low:y_high]
set border 3 linecolor rgb ink linewidth thin_width

# gnuplot sizes its own ticks and caps by the terminal, so they are drawn as lines of set length.
unset tics
set style arrow 1 nohead back linecolor rgb grid_ink linewidth grid_width
set style arrow 2 nohead back linecolor rgb rule_ink linewidth thin_width
set style arrow 3 nohead front linecolor rgb ink linewidth thin_width
reach(major) = major ? tick_length : tick_length / 2

set for [i = 1:band_count] object i rectangle from band_low[i], graph 0 to band_high[i], graph 1 \
    behind fillcolor rgb band_ink fillstyle solid noborder
do for [i = 1:x_tick_count] {
    x = x_tick_value[i]
    if (x_tick_major[i]) { set arrow from x, graph 0 to x, graph 1 arrowstyle 1 }
    set arrow from x, graph 0 to x, screen up(plot_bottom - reach(x_tick_major[i])) arrowstyle 3
}
do for [i = 1:y_tick_count] {
    y = y_tick_value[i]
    if (y_tick_major[i]) { set arrow from graph 0, first y to graph 1, first y arrowstyle 1 }
    set arrow from graph 0, first y \
        to screen across(plot_left - reach(y_tick_major[i])), first y arrowstyle 3
}
do for [i = 1:x_rule_count] {
    set arrow from x_rule_value[i], graph 0 to x_rule_value[i], graph 1 arrowstyle 2
}
do for [i = 1:y_rule_count] {
    set arrow from graph 0, first y_rule_value[i] to graph 1, first y_rule_value[i] arrowstyle 2
}

# An interval is a vector with a flat head at each end. One of no length is left out.
colour(i) = style_colour[series_style[i]]
plot for [i = 1:series_count] $points index i - 1 \
        using 3:5:($4 > $3 || $6 > $5 ? $4 - $3 : NaN):($6 - $5) \
        with vectors heads size screen across(cap_width / 2), 90 fixed \
        linecolor rgb colour(i) linewidth thin_width, \
    for [i = 1:series_count] $points index i - 1 using 1:2 with lines linestyle series_style[i], \
    for [i = 1:series_count] $points index i - 1 using 1:2 with points \
        pointtype style_point[series_style[i]] pointsize marker_size(series_style[i]) \
        linecolor rgb colour(i) linewidth thin_width

unset output
