package dev.decant.jq.builtin;

import dev.decant.jq.ops.RaisedError;
import dev.decant.jq.ops.Texts;
import dev.decant.json.JsonString;
import dev.decant.json.Keys;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import java.util.Arrays;
import org.joni.Option;
import org.joni.Regex;
import org.jspecify.annotations.Nullable;

/** A regular expression with its flags, compiled for Oniguruma's Perl syntax as jq does. */
final class Expression {
    private static final String METACHARACTERS = "\\^$.|?*+()[]{}";

    /** An automaton takes about as long to build as this much text takes to search. */
    private static final int BYTES_BEFORE_AUTOMATON = 1 << 16;

    final boolean global;
    /** The text to look for, if the pattern is no more than that; the regex engine is then never loaded. */
    final @Nullable JsonString literal;

    private final JsonString pattern;
    private final int options;
    private @Nullable Regex forUnicode;
    private @Nullable Regex forAscii;
    private Value[] groupNames = {};
    private Keys names = Keys.EMPTY;
    private @Nullable Automaton automaton;
    private long searchedBytes;

    Expression(JsonString pattern, Value flags) {
        if (!(flags instanceof JsonString) && flags != Value.NULL) {
            throw RaisedError.about(flags, "is not a string");
        }
        String letters = flags == Value.NULL ? "" : flags.toString();
        int chosen = Option.CAPTURE_GROUP;
        for (int index = 0; index < letters.length(); index++) {
            chosen |= option(letters.charAt(index), letters);
        }
        this.pattern = pattern;
        this.options = chosen;
        this.global = letters.indexOf('g') >= 0;
        this.literal = chosen == Option.CAPTURE_GROUP ? literalOf(pattern) : null;
    }

    /** Text that is all ASCII is matched a byte at a time, which is faster, provided that the pattern means the same. */
    Regex regexFor(JsonString text) {
        if (forUnicode == null) {
            forUnicode = RegexDialect.compile(pattern.toString(), options, false);
            nameGroups(forUnicode);
            String source = pattern.toString();
            boolean plain = Texts.isAscii(pattern)
                    && !source.contains("\\p")
                    && !source.contains("\\P")
                    && !source.contains("\\x")
                    && !source.contains("\\X")
                    && !source.contains("\\u")
                    && !source.contains("[:");
            forAscii = plain ? RegexDialect.compile(source, options, true) : null;
        }
        return forAscii != null && Texts.isAscii(text) ? forAscii : forUnicode;
    }

    /** What can be said of a text without a search by the regex engine. */
    Automaton.Verdict screen(JsonString text) {
        if (automaton != null) {
            return automaton.scan(text);
        } else if (forUnicode != null && searchedBytes < BYTES_BEFORE_AUTOMATON) {
            searchedBytes += text.byteLength();
            automaton = searchedBytes < BYTES_BEFORE_AUTOMATON ? null : Automaton.of(pattern.toString(), options);
        }
        return Automaton.Verdict.UNSURE;
    }

    int groupCount() {
        return groupNames.length;
    }

    /** The name of a group, counted from 1, or JSON's null. */
    Value groupName(int group) {
        return groupNames[group - 1];
    }

    /** The distinct names of the groups, in order. */
    Keys names() {
        return names;
    }

    private static int option(char letter, String letters) {
        return switch (letter) {
            case 'g' -> Option.NONE;
            case 'i' -> Option.IGNORECASE;
            case 'x' -> Option.EXTEND;
            case 'n' -> Option.FIND_NOT_EMPTY;
            case 's' -> Option.SINGLELINE;
            case 'm' -> Option.MULTILINE;
            case 'p' -> Option.MULTILINE | Option.SINGLELINE;
            case 'l' -> Option.FIND_LONGEST;
            default -> throw new RaisedError(letters + " is not a valid modifier string");
        };
    }

    private static @Nullable JsonString literalOf(JsonString pattern) {
        String source = pattern.toString();
        StringBuilder literal = new StringBuilder();
        int at = 0;
        while (at < source.length()) {
            boolean escaped = source.charAt(at) == '\\' && at + 1 < source.length();
            char character = source.charAt(escaped ? at + 1 : at);
            if ((METACHARACTERS.indexOf(character) >= 0) != escaped) {
                return null;
            }
            literal.append(character);
            at += escaped ? 2 : 1;
        }
        return JsonString.of(literal.toString());
    }

    private void nameGroups(Regex regex) {
        groupNames = new Value[regex.numberOfCaptures()];
        Arrays.fill(groupNames, Value.NULL);
        if (regex.numberOfNames() > 0) {
            regex.namedBackrefIterator().forEachRemaining(entry -> {
                for (int group : entry.getBackRefs()) {
                    groupNames[group - 1] = JsonString.of(Arrays.copyOfRange(entry.name, entry.nameP, entry.nameEnd));
                }
            });
        }
        ObjectBuilder distinct = new ObjectBuilder();
        for (Value name : groupNames) {
            if (name instanceof JsonString key) {
                distinct.put(key, Value.NULL);
            }
        }
        names = distinct.build().keys();
    }
}
