# Run gnuplot on this file, in its folder, to draw the chart again from its data.
reset
set encoding utf8
set datafile separator ','
data = "{{file}}.csv"

set title "{{title}}" font ',13' offset 0,-0.6
set border 3 linecolor rgb '#555555'
set tics nomirror out scale 0.6 textcolor rgb '#222222'
set errorbars 0.6
{{#x}}
set xlabel "{{label}}" offset 0,0.7
{{?log}}
set logscale x
unset mxtics
{{/log}}
set xrange [{{from}}:{{to}}]
{{?ticks}}
set xtics ()
{{/ticks}}
{{#ticks}}
set xtics add ("{{text}}" {{at}})
{{/ticks}}
set xtics offset 0,0.3
{{/x}}
{{#y}}
set ylabel "{{label}}"
{{?log}}
set logscale y
unset mytics
{{/log}}
set yrange [{{from}}:{{to}}]
{{?ticks}}
set ytics ()
{{/ticks}}
{{#ticks}}
set ytics add ("{{text}}" {{at}})
{{/ticks}}
{{/y}}
{{#markers}}
set arrow from {{at}}, graph 0 to {{at}}, graph 1 nohead dashtype 3 linecolor rgb '#555555'
set label "{{text}}" at {{at}}, graph 1 offset 0.4,-0.5 textcolor rgb '#555555'
{{/markers}}
{{#bars}}
unset key
set grid xtics linetype 1 linecolor rgb '#E6E6E6'
set ytics scale 0
set style fill solid noborder
{{#series}}
{{#points}}
set label "{{text}}" at {{text_at}}, {{at}} offset 0.6,0
{{/points}}
{{/series}}
{{/bars}}
{{^bars}}
set bmargin at screen {{plot_bottom}}
set key at screen 0.53, {{key_top}} center top vertical maxrows {{key_rows}} Left reverse samplen 1.6
{{/bars}}
{{#lines}}
set grid ytics linetype 1 linecolor rgb '#E6E6E6'
{{/lines}}
{{#map}}
set border 0
set tics scale 0
set style fill solid border linecolor rgb '#FFFFFF'
{{#series}}
{{#points}}
set label "{{text}}" at {{at}}, {{value}} center front font ',10' textcolor rgb "{{ink}}"
{{/points}}
{{/series}}
{{/map}}

do for [format in 'svg{{#with_pdf}} pdf{{/with_pdf}}'] {
    if (format eq 'svg') {
        set terminal svg size {{width}},{{height}} dynamic noenhanced font 'Arial,12' background '#FFFFFF'
    } else {
        set terminal pdfcairo size {{inches_wide}},{{inches_high}} noenhanced font 'Arial,12'
    }
    set output "{{file}}.".format
    plot \
{{#series}}
{{#bars}}
        data skip 1 every ::{{first_row}}::{{last_row}} using 2:1:({{bar_start}}):2:($1-0.34):($1+0.34) with boxxyerror linecolor rgb "{{colour}}", \
        data skip 1 every ::{{first_row}}::{{last_row}} using ($3 < $4 ? $2 : NaN):1:3:4 with xerrorbars pointtype 0 linewidth 2.6 linecolor rgb '#FFFFFF', \
        data skip 1 every ::{{first_row}}::{{last_row}} using ($3 < $4 ? $2 : NaN):1:3:4 with xerrorbars pointtype 0 linecolor rgb '#222222', \
{{/bars}}
{{#lines}}
        data skip 1 every ::{{first_row}}::{{last_row}} using 1:($3 < $4 ? $2 : NaN):3:4 with yerrorbars pointtype 0 linecolor rgb "{{colour}}" notitle, \
        data skip 1 every ::{{first_row}}::{{last_row}} using 1:2 with {{#dashed}}lines dashtype 2{{/dashed}}{{^dashed}}linespoints pointtype {{marker}} pointsize 0.65{{/dashed}} linewidth 1.6 linecolor rgb "{{colour}}" title "{{name}}", \
{{/lines}}
{{#map}}
        data skip 1 every ::{{first_row}}::{{last_row}} using 1:2:(0.5):(0.5) with boxxyerror fillcolor rgb "{{colour}}" title "{{name}}", \
{{/map}}
{{/series}}
        NaN notitle
    unset output
}
