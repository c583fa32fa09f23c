# Everything around the data: the plot's place, the text and the legend's keys.
# Reads: plot_left and its kin, and the tables text, style and key. A table NAME is a count,
# NAME_count, and an array NAME_COLUMN for each column.

set lmargin at screen across(plot_left)
set rmargin at screen across(plot_right)
set bmargin at screen up(plot_bottom)
set tmargin at screen up(plot_top)
set key noautotitle
unset key

# Only fixed words and numbers pass through eval; text from users stays in its variable.
do for [i = 1:text_count] {
    x = text_x[i] - (text_angle[i] ? text_lift : 0)
    y = text_y[i] + (text_angle[i] ? 0 : text_lift)
    eval "set label text_string[i] at screen across(x), up(y) ".text_align[i]. \
        " rotate by text_angle[i] font sprintf(',%g', text_size[i]) textcolor rgb ink" . \
        " noenhanced front"
}

do for [i = 1:style_count] {
    eval "set style line i linecolor rgb style_colour[i] linewidth curve_width dashtype ". \
        style_dash[i]
}

do for [i = 1:key_count] {
    s = key_style[i]
    set arrow from screen across(key_x[i]), up(key_y[i]) \
        to screen across(key_x[i] + key_width), up(key_y[i]) nohead linestyle s
    set label "" at screen across(key_x[i] + key_width / 2), up(key_y[i]) front \
        point pointtype style_point[s] pointsize marker_size(s) \
        linecolor rgb style_colour[s] linewidth thin_width
}
