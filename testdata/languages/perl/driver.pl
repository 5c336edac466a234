# Hosts a number-maze solver in Perl. Argument: the student's file.
use strict;
use warnings;

exit 1 if $ENV{GRADER_ASSIGNMENT} ne 'number-maze';
open my $requests, '<:raw',  $ENV{GRADER_REQUESTS} or die $!;
open my $answers,  '>:unix', $ENV{GRADER_ANSWERS}  or die $!;
$| = 1;

sub receive {
    read($requests, my $header, 5) == 5 or exit;
    read $requests, my $body, unpack 'V', $header;
    return $body;
}

# Sends the tag with the body that $work returns, or else the error.
sub reply {
    my ($tag, $work) = @_;
    my $body = eval { $work->() };
    if (!defined $body) {
        my ($file, $line) = $@ =~ / at (.+) line (\d+)/;
        ($tag, $body) = ('X', pack 'V/a V/a', $@ =~ s/ at .+ line .*//sr, $line ? "$file:$line" : '');
    }
    print {$answers} pack('V a', length $body, $tag) . $body;
}

reply 'H', sub { '' };
receive;
reply 'R', sub { do "./$ARGV[0]"; die $@ if $@; '' };
while (1) {
    my ($side, @values) = unpack 'V*', receive;
    my @maze = map { [ splice @values, 0, $side ] } 1 .. $side;
    reply 'A', sub { pack 'V/a', solve_maze(\@maze) };
}
