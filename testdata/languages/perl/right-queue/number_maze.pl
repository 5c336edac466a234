use strict;

sub solve_maze {
    my ($maze) = @_;
    my $n = @$maze;
    my (@parent, @letter);
    my @queue = (0);
    while (defined(my $at = shift @queue)) {
        my ($row, $col) = (int($at / $n), $at % $n);
        my $k = $maze->[$row][$col];
        for (['U', $row - $k, $col], ['D', $row + $k, $col], ['L', $row, $col - $k], ['R', $row, $col + $k]) {
            my ($move, $r, $c) = @$_;
            next if $r < 0 || $r >= $n || $c < 0 || $c >= $n || defined $parent[ $r * $n + $c ];
            ($parent[ $r * $n + $c ], $letter[ $r * $n + $c ]) = ($at, $move);
            push @queue, $r * $n + $c;
        }
    }
    my $path = '';
    for (my $at = $n * $n - 1; $at && defined $parent[$at]; $at = $parent[$at]) { $path .= $letter[$at] }
    return scalar reverse $path;
}
