package dev.decant.project;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Reads a YAML file, with anchors and {@code <<} merges, and notes keys that are given twice. */
final class YamlReader {
    private static final String MERGE = "<<";
    /** A project is six levels deep at most; an anchor that holds itself has no end. */
    private static final int DEEPEST = 12;
    /** Anchors within anchors multiply. */
    private static final int MOST_VALUES = 1_000_000;

    /** What a word processor or a web page makes of quotes and spaces. */
    private static final Pattern PASTED = Pattern.compile("[“„‘«].*[”“’»]|\u00a0.*|.*\u00a0", Pattern.DOTALL);

    private final Place file;
    private final ProjectErrors mistakes;
    private List<String> lines = List.of();
    private int values;

    YamlReader(Place file, ProjectErrors mistakes) {
        this.file = file;
        this.mistakes = mistakes;
    }

    /** Returns the file's text, which is UTF-8 unless a byte-order mark says otherwise. */
    String text(Path path) throws IOException {
        try (Reader reader = new YamlUnicodeReader(Files.newInputStream(path))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (CharacterCodingException e) {
            throw DecantException.usage(file, "the file is not UTF-8", "save it again, with UTF-8 as its encoding");
        }
    }

    /**
     * Parses the text.
     *
     * @throws DecantException if it is not YAML, since nothing after such a mistake can be trusted
     */
    Yaml parse(String text) {
        lines = text.lines().toList();
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setMaxAliasesForCollections(MOST_VALUES)
                .build();
        try {
            return new Compose(settings)
                    .composeString(text)
                    .map(node -> convert(node, 0))
                    .orElse(new Yaml.Blank(file));
        } catch (MarkedYamlEngineException e) {
            Place place = placeOf(e.getProblemMark());
            long start = placeOf(e.getContextMark()).line();
            String context = start > 0 && start < place.line() ? ", " + e.getContext() + " from line " + start : "";
            throw DecantException.usage(
                    place, "this is not valid YAML: " + e.getProblem() + context, remedy(e, place.line()));
        } catch (ReaderException e) {
            long line = 1
                    + text.codePoints()
                            .limit(e.getPosition())
                            .filter(character -> character == '\n')
                            .count();
            throw DecantException.usage(
                    file.at(line),
                    "YAML does not allow the character U+" + Integer.toHexString(e.getCodePoint()),
                    "remove it, and save the file as UTF-8");
        } catch (YamlEngineException e) {
            throw DecantException.usage(file, "this is not valid YAML: " + e.getMessage(), "correct or shorten it");
        }
    }

    private String remedy(MarkedYamlEngineException failure, long number) {
        String line = line(number);
        if (line.startsWith("```")) {
            return "remove the lines of backticks, which belong to Markdown";
        }
        for (long near = number - 1; near <= number; near++) {
            if (line(near).matches("[^:]*[:-]\u00a0.*")) {
                return "line " + near + " has a no-break space after its colon or dash; type a plain one";
            }
        }
        if (line.matches(" *[\t\u00a0].*")) {
            return "indent with plain spaces, not tabs or no-break spaces";
        }
        if (failure.getProblem().contains("escape")) {
            return "put text that holds a backslash in single quotes";
        }
        return "check the indentation; quote a value that starts with * % @ { or [, holds ': ', or holds ${...}"
                + " inside brackets; write a program on the lines after |";
    }

    private Yaml convert(Node node, int depth) {
        Place place = placeOf(node.getStartMark());
        if (depth > DEEPEST || ++values > MOST_VALUES) {
            throw DecantException.usage(place, "this is nested too deeply", "look for an anchor that holds itself");
        }
        if (!node.getTag().getValue().startsWith(Tag.PREFIX)) {
            mistakes.add(
                    place, "YAML takes a word that starts with ! for a tag, and drops it", "put the value in quotes");
        }
        if (node instanceof ScalarNode scalar) {
            return scalar(scalar, place);
        }
        if (node instanceof SequenceNode sequence) {
            return new Yaml.Sequence(
                    place,
                    sequence.getValue().stream()
                            .map(item -> convert(item, depth + 1))
                            .toList());
        }
        return new Yaml.Mapping(place, entries((MappingNode) node, depth));
    }

    private Yaml scalar(ScalarNode scalar, Place place) {
        String text = scalar.getValue();
        if (scalar.isPlain() && text.isEmpty()) {
            return new Yaml.Blank(place);
        }
        if (scalar.isPlain() && PASTED.matcher(text).matches()) {
            mistakes.add(
                    place,
                    "the curly quotes or no-break spaces around this value would be part of it",
                    "retype them as plain ones; if they do belong to it, put plain quotes around them");
        }
        List<String> joined = new ArrayList<>();
        for (long line = place.line(); line < placeOf(scalar.getEndMark()).line(); line++) {
            String written = line(line);
            String part = (line == place.line()
                            ? written.substring(Math.min(written.length(), place.column() - 1))
                                    .replaceFirst("^['\"]", "")
                            : written)
                    .strip();
            if (scalar.getScalarStyle() != ScalarStyle.LITERAL && !part.isEmpty() && text.contains(part + " ")) {
                joined.add(part);
            }
        }
        return new Yaml.Scalar(place, text, joined);
    }

    private Map<String, Yaml.Entry> entries(MappingNode mapping, int depth) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
        List<Yaml> merged = new ArrayList<>();
        for (NodeTuple tuple : mapping.getValue()) {
            Place place = placeOf(tuple.getKeyNode().getStartMark());
            Yaml value = convert(tuple.getValueNode(), depth + 1);
            if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                mistakes.add(place, "a key has to be plain text", "put it in quotes");
            } else if (key.isPlain() && key.getValue().equals(MERGE)) {
                merged.addAll(value.items());
            } else {
                Yaml.Entry first = entries.putIfAbsent(key.getValue(), new Yaml.Entry(place, key.getValue(), value));
                if (first != null) {
                    mistakes.add(
                            place,
                            "'" + first.key() + "' is given twice, first on line "
                                    + first.place().line(),
                            "keep one of them, or join their values in a list");
                }
            }
        }
        for (Yaml defaults : merged) {
            if (defaults instanceof Yaml.Mapping shared) {
                shared.entries().forEach(entries::putIfAbsent);
            } else {
                mistakes.add(defaults.place(), "<< takes a map", "point it at a map's anchor, as in <<: *defaults");
            }
        }
        return entries;
    }

    private String line(long number) {
        return number < 1 || number > lines.size() ? "" : lines.get((int) number - 1);
    }

    private Place placeOf(Optional<Mark> mark) {
        return mark.map(found -> file.at(found.getLine() + 1L, found.getColumn() + 1))
                .orElse(file);
    }
}
