package dev.decant.jq.builtin;

import dev.decant.jq.syntax.Parser;
import dev.decant.jq.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;

/**
 * The builtins that are written in jq. A definition is parsed only when a program calls its name, and is always
 * inlined, so none may call itself except through an inner function.
 */
final class Prelude {
    private static final String START = "\ndef ";
    private static final String SOURCE = """

            def select(condition): if condition then . else empty end;
            def map(f): [.[] | f];
            def map_values(f): .[] |= f;
            def with_entries(f): [to_entries[] | f] | from_entries;
            def del(paths): paths |= empty;
            def pick(paths): . as $whole | reduce path(paths) as $path (null; setpath($path; $whole | getpath($path)));
            def error(message): message | error;
            def halt_error: halt_error(5);
            def debug(messages): (messages | debug | empty), .;
            def env: $ENV;
            def have_decnum: true;
            def have_literal_numbers: true;
            def get_prog_origin: ".";
            def get_jq_origin: ".";
            def nulls: select(. == null);
            def values: select(. != null);
            def booleans: select(type == "boolean");
            def numbers: select(type == "number");
            def strings: select(type == "string");
            def arrays: select(type == "array");
            def objects: select(type == "object");
            def iterables: select(. >= []);
            def scalars: select(. < []);
            def normals: select(isnormal);
            def finites: select(isfinite);
            def isfinite: type == "number" and (isinfinite | not);
            def abs: if . < 0 then -. else . end;
            def in(container): . as $key | container | has($key);
            def inside(container): . as $part | container | contains($part);
            def index($part): indices($part)[0];
            def rindex($part): indices($part)[-1];
            def trimstr($affix): ltrimstr($affix) | rtrimstr($affix);
            def add(terms): reduce terms as $term (null; . + $term);
            def flatten: flatten(infinite);
            def transpose: . as $rows | [range([.[] | length] | max // 0) as $column | [$rows[][$column]]];
            def combinations: . as $sets
              | def extend: if length == ($sets | length) then . else . + ($sets[length][] | [.]) | extend end;
                [] | extend;
            def combinations(count): . as $set | [range(count) | $set] | combinations;
            def leaf_paths: paths(scalars);
            def first: .[0];
            def last: .[-1];
            def nth($position): .[$position];
            def nth($position; f):
              if $position < 0 then error("nth doesn't support negative indices") else first(skip($position; f)) end;
            def limit($count; f): _limit($count; f);
            def skip($count; f):
              if $count < 0 then error("skip doesn't support negative count")
              else foreach f as $item (0; . + 1; if . > $count then $item else empty end) end;
            def isempty(f): first((f | false), true);
            def any(generator; condition): first(generator | select(condition) | true) // false;
            def any(condition): any(.[]; condition);
            def any: any(.[]; .);
            def all(generator; condition): any(generator; condition | not) | not;
            def all(condition): all(.[]; condition);
            def all: all(.[]; .);
            def range($upto): _range(0; $upto; 1);
            def range($from; $upto): _range($from; $upto; 1);
            def range($from; $upto; $by): _range($from; $upto; $by);
            def recurse(children): def visit: ., (children | visit); visit;
            def recurse(children; condition): recurse(children | select(condition));
            def repeat(f): def again: f, again; again;
            def while(condition; next): def step: select(condition) | (., (next | step)); step;
            def until(condition; next): def step: if condition then . else next | step end; step;
            def truncate_stream(events): . as $depth | null | events | select(.[0] | length > $depth) | .[0] |= .[$depth:];
            def IN(candidates): . as $wanted | any(candidates; . == $wanted);
            def IN(source; candidates): any(source == candidates; .);
            def INDEX(rows; key): reduce rows as $row ({}; . + {($row | key | tostring): $row});
            def INDEX(key): INDEX(.[]; key);
            def JOIN($index; rows; key): rows | [., $index[key]];
            def JOIN($index; rows; key; joiner): JOIN($index; rows; key) | joiner;
            def JOIN($index; key): [JOIN($index; .[]; key)];
            def test($pattern): ($pattern | _pattern) as $both | test($both[0]; $both[1]);
            def match($pattern): ($pattern | _pattern) as $both | match($both[0]; $both[1]);
            def capture($pattern): ($pattern | _pattern) as $both | capture($both[0]; $both[1]);
            def scan($pattern): scan($pattern; null);
            def splits($pattern): split($pattern; null)[];
            def splits($pattern; $flags): split($pattern; $flags)[];
            def sub($pattern; replacement): _sub($pattern; null; replacement);
            def sub($pattern; replacement; $flags): _sub($pattern; $flags; replacement);
            def gsub($pattern; replacement): _sub($pattern; "g"; replacement);
            def gsub($pattern; replacement; $flags): _sub($pattern; $flags + "g"; replacement);
            def todateiso8601: strftime("%Y-%m-%dT%H:%M:%SZ");
            def fromdateiso8601: strptime("%Y-%m-%dT%H:%M:%SZ") | mktime;
            def todate: todateiso8601;
            def fromdate: fromdateiso8601;
            """;

    private Prelude() {}

    static List<String> definitions(String name) {
        List<String> found = new ArrayList<>();
        String heading = START + name;
        for (int at = SOURCE.indexOf(heading); at >= 0; at = SOURCE.indexOf(heading, at + 1)) {
            if ("(:".indexOf(SOURCE.charAt(at + heading.length())) >= 0) {
                found.add(definitionAt(at));
            }
        }
        return found;
    }

    static List<String> signatures() {
        List<String> signatures = new ArrayList<>();
        for (int at = SOURCE.indexOf(START); at >= 0; at = SOURCE.indexOf(START, at + 1)) {
            Syntax definition = Parser.parse("<builtin>", definitionAt(at)).body();
            signatures.add(definition.name() + "/" + definition.part(0).parts().size());
        }
        return signatures;
    }

    private static String definitionAt(int start) {
        int end = SOURCE.indexOf(START, start + 1);
        return SOURCE.substring(start, end < 0 ? SOURCE.length() : end);
    }
}
