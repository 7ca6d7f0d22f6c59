package dev.decant.jq.builtin;

import dev.decant.jq.eval.Count;
import dev.decant.jq.eval.Host;
import dev.decant.jq.ops.Access;
import dev.decant.jq.ops.Cells;
import dev.decant.jq.ops.Deletion;
import dev.decant.jq.ops.RaisedError;
import dev.decant.json.ArrayBuilder;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds builtins by signature. The tables are switches, so a program pays only for the functions that it calls. */
public final class Library {
    /** The signatures that the tables answer to, for {@code builtins}; helpers, which start with an underscore, aside. */
    private static final String SIGNATURES = """
            null/0 true/0 false/0 empty/0 modulemeta/0 get_search_list/0 builtins/0 not/0 error/0 type/0 length/0 \
            keys/0 keys_unsorted/0 has/1 contains/1 add/0 to_entries/0 from_entries/0 reverse/0 flatten/1 indices/1 \
            sort/0 sort_by/1 group_by/1 unique/0 unique_by/1 min/0 max/0 min_by/1 max_by/1 bsearch/1 \
            first/1 last/1 path/1 getpath/1 setpath/2 delpaths/1 recurse/0 paths/0 paths/1 walk/1 tostream/0 \
            fromstream/1 tostring/0 tojson/0 fromjson/0 tonumber/0 toboolean/0 utf8bytelength/0 startswith/1 \
            endswith/1 ltrimstr/1 rtrimstr/1 trim/0 ltrim/0 rtrim/0 split/1 join/1 explode/0 implode/0 \
            ascii_downcase/0 ascii_upcase/0 format/1 test/2 match/2 capture/2 scan/2 split/2 \
            mktime/0 gmtime/0 localtime/0 strftime/1 strflocaltime/1 strptime/1 now/0 \
            input/0 inputs/0 input_filename/0 input_line_number/0 debug/0 stderr/0 halt/0 halt_error/1 \
            """;

    private Library() {}

    /** The builtin written in Java with a signature such as {@code has/1}, if there is one. */
    public static @Nullable Builtin find(String signature) {
        Builtin found = forCollections(signature);
        found = found != null ? found : forFilters(signature);
        found = found != null ? found : forTexts(signature);
        found = found != null ? found : forSurroundings(signature);
        return found != null
                        || !definitions(signature.substring(0, signature.indexOf('/')))
                                .isEmpty()
                ? found
                : MathTable.find(signature);
    }

    /** The source of the builtins of this name that are written in jq. */
    public static List<String> definitions(String name) {
        return Prelude.definitions(name);
    }

    /** The builtin for {@code @name}. */
    public static Builtin format(String name) {
        return Builtin.ofNode(0, Count.ONE, arguments -> Format.node(name));
    }

    private static @Nullable Builtin forCollections(String signature) {
        return switch (signature) {
            case "not/0" -> Builtin.of(input -> Value.of(!Cells.holds(input)));
            case "type/0" -> Builtin.of(Conversions::type);
            case "length/0" -> Builtin.of(Members::length);
            case "keys/0" -> Builtin.of(input -> Members.keys(input, true));
            case "keys_unsorted/0" -> Builtin.of(input -> Members.keys(input, false));
            case "has/1" -> Builtin.of1(Members::has);
            case "contains/1" -> Builtin.of1(Members::contains);
            case "indices/1" -> Builtin.of1(Members::indices);
            case "add/0" -> Builtin.of(Reshaping::add);
            case "to_entries/0" -> Builtin.of(Reshaping::toEntries);
            case "from_entries/0" -> Builtin.of(Reshaping::fromEntries);
            case "reverse/0" -> Builtin.of(Reshaping::reverse);
            case "flatten/1" -> Builtin.of1(Reshaping::flatten);
            case "bsearch/1" -> Builtin.of1(Ordering::search);
            case "sort/0", "sort_by/1" -> Ordering.SORT.builtin();
            case "group_by/1" -> Ordering.GROUP.builtin();
            case "unique/0", "unique_by/1" -> Ordering.UNIQUE.builtin();
            case "min/0", "min_by/1" -> Ordering.MIN.builtin();
            case "max/0", "max_by/1" -> Ordering.MAX.builtin();
            case "setpath/2" -> Builtin.of2(Access::setPath);
            case "delpaths/1" -> Builtin.of1(Deletion::deletePaths);
            default -> null;
        };
    }

    private static @Nullable Builtin forFilters(String signature) {
        return switch (signature) {
            case "error/0" ->
                Builtin.of(input -> {
                    throw new RaisedError(input);
                });
            case "first/1" -> Builtin.ofNode(0, Count.AT_MOST_ONE, Streams::first, Trait.IGNORES_INPUT);
            case "last/1" -> Builtin.ofNode(0, Count.AT_MOST_ONE, Streams::last, Trait.IGNORES_INPUT);
            case "_limit/2" -> Builtin.ofNode(1, Count.ANY, Streams::limit, Trait.IGNORES_INPUT);
            case "_range/3" -> Builtin.ofNode(3, Count.ANY, Streams::range, Trait.IGNORES_INPUT);
            case "path/1" -> Builtin.ofNode(0, Count.ANY, Traversals::path);
            case "getpath/1" -> Builtin.ofNode(1, Count.ONE, Traversals::getPath);
            case "recurse/0" -> Builtin.ofNode(0, Count.ANY, arguments -> new Descent());
            case "paths/0", "paths/1" -> Builtin.ofNode(0, Count.ANY, Traversals::paths);
            case "walk/1" -> Builtin.ofNode(0, Count.ANY, Walk::new, Trait.FOLLOWS_ARGUMENT);
            case "tostream/0" -> Builtin.ofNode(0, Count.ANY, arguments -> Events.toStream());
            case "fromstream/1" -> Builtin.ofNode(0, Count.ANY, Events::fromStream, Trait.IGNORES_INPUT);
            case "builtins/0" -> Builtin.of(input -> signatures(), Trait.IGNORES_INPUT);
            default -> null;
        };
    }

    private static @Nullable Builtin forTexts(String signature) {
        return switch (signature) {
            case "tostring/0" -> format("text");
            case "tojson/0" -> format("json");
            case "format/1" -> Builtin.of1(Format::applyNamed);
            case "fromjson/0" -> Builtin.of(Conversions::fromJson);
            case "tonumber/0" -> Builtin.of(Conversions::toNumber);
            case "toboolean/0" -> Builtin.of(Conversions::toBoolean);
            case "explode/0" -> Builtin.of(Conversions::explode);
            case "implode/0" -> Builtin.of(Conversions::implode);
            case "utf8bytelength/0" -> Builtin.of(Strings::byteLength);
            case "startswith/1" -> Builtin.of1(Strings::startsWith);
            case "endswith/1" -> Builtin.of1(Strings::endsWith);
            case "ltrimstr/1" -> Builtin.of1(Strings::withoutPrefix);
            case "rtrimstr/1" -> Builtin.of1(Strings::withoutSuffix);
            case "trim/0" -> Builtin.of(input -> Strings.trim(input, true, true));
            case "ltrim/0" -> Builtin.of(input -> Strings.trim(input, true, false));
            case "rtrim/0" -> Builtin.of(input -> Strings.trim(input, false, true));
            case "split/1" -> Builtin.of1(Strings::split);
            case "join/1" -> Builtin.ofNode(1, Count.ONE, Strings::join);
            case "ascii_downcase/0" -> Builtin.of(input -> Strings.switchCase(input, 'A'));
            case "ascii_upcase/0" -> Builtin.of(input -> Strings.switchCase(input, 'a'));
            case "test/2" -> Builtin.ofNode(2, Count.ONE, Matching::test);
            case "match/2" ->
                Builtin.ofNode(2, Count.ANY, arguments -> Matching.each(arguments, false, Search::describe));
            case "capture/2" ->
                Builtin.ofNode(2, Count.ANY, arguments -> Matching.each(arguments, false, Search::named));
            case "scan/2" -> Builtin.ofNode(2, Count.ANY, arguments -> Matching.each(arguments, true, Search::scanned));
            case "split/2" -> Builtin.ofNode(2, Count.ONE, Matching::split);
            case "_sub/3" -> Builtin.ofNode(2, Count.ANY, Substitution::new, Trait.FOLLOWS_ARGUMENT);
            case "_pattern/0" -> Builtin.of(Matching::patternAndFlags);
            default -> null;
        };
    }

    private static @Nullable Builtin forSurroundings(String signature) {
        return switch (signature) {
            case "mktime/0" -> Builtin.of(Times::toEpoch);
            case "gmtime/0" -> Builtin.of(input -> Times.breakDown(input, ZoneOffset.UTC, "gmtime"));
            case "localtime/0" -> Builtin.of(input -> Times.breakDown(input, ZoneId.systemDefault(), "localtime"));
            case "strftime/1" ->
                Builtin.of1((input, format) -> Times.format(input, format, ZoneOffset.UTC, "strftime/1"));
            case "strflocaltime/1" ->
                Builtin.of1((input, format) -> Times.format(input, format, ZoneId.systemDefault(), "strflocaltime/1"));
            case "strptime/1" -> Builtin.of1(TimeParser::parse);
            case "now/0" -> Builtin.of(input -> Times.now(), Trait.IGNORES_INPUT, Trait.IMPURE);
            case "input/0" -> HostBuiltins.input();
            case "inputs/0" -> HostBuiltins.inputs();
            case "input_filename/0" -> HostBuiltins.inputFilename();
            case "input_line_number/0" -> HostBuiltins.inputLineNumber();
            case "debug/0" -> HostBuiltins.printing(Host::debug);
            case "stderr/0" -> HostBuiltins.printing(Host::stderr);
            case "halt/0" -> HostBuiltins.halt();
            case "halt_error/1" -> Builtin.of1(HostBuiltins::haltWithError, Trait.IMPURE, Trait.SEQUENTIAL);
            default -> null;
        };
    }

    private static JsonArray signatures() {
        List<String> all = new ArrayList<>(
                List.of((SIGNATURES + MathTable.SIGNATURES).strip().split(" ", -1)));
        all.addAll(Prelude.signatures());
        ArrayBuilder signatures = new ArrayBuilder(all.size());
        for (String signature : all) {
            signatures.add(JsonString.of(signature));
        }
        return signatures.build();
    }
}
