package dev.decant.format.xml;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.ParsedChunk;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import dev.decant.report.Reporter;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** Streams the records of an XML document: the element that repeats, or the one that {@code --records} names. */
public final class XmlReader implements ChunkReader {
    private static final int CHUNK_BYTES = 256 << 10;

    private final Place input;
    private final Reporter reporter;
    private final Outline outline;
    private final Events events;
    private final RecordBuilder builder;
    private final @Nullable String named;
    private final List<String> path;
    private final @Nullable Element chosen;
    private final Set<Element> leftOut = new LinkedHashSet<>();
    private Element at;
    private long nextLine = 1;
    private boolean hasRecords;
    private boolean ended;

    /** The start of the text is read twice, to learn its outline. */
    public XmlReader(InputStream text, boolean isDecoded, Place input, ReadOptions options, Reporter reporter)
            throws IOException {
        this.input = input;
        this.reporter = reporter;
        this.outline = new Outline(input, options.maxColumns);
        InputStream twice = new BufferedInputStream(text, 64 << 10);
        twice.mark(Integer.MAX_VALUE);
        outline.sample(twice, isDecoded, options);
        twice.reset();
        twice.mark(0);
        this.named = options.records;
        this.path = named == null
                ? List.of()
                : List.of(named.replaceFirst("^/+", "").split("/", -1));
        this.chosen = named == null ? outline.record() : null;
        this.events = new Events(twice, isDecoded, input, options);
        this.builder = new RecordBuilder(events, outline, options);
        this.at = outline.document;
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        List<Value> values = new ArrayList<>();
        List<Long> lines = new ArrayList<>();
        long end = events.bytes() + CHUNK_BYTES;
        while (!ended && (values.isEmpty() || events.bytes() < end)) {
            Element record = nextRecord();
            if (record != null) {
                long line = events.line();
                events.mark(line);
                lines.add(line - nextLine);
                values.add(builder.record(record));
            }
        }
        if (values.isEmpty()) {
            return null;
        }
        nextLine += lines.get(lines.size() - 1);
        return new Elements(values, lines);
    }

    /** Moves to the start of the next record; null at the end of the document. */
    private @Nullable Element nextRecord() throws IOException {
        for (int event = events.next(); event != XMLStreamConstants.END_DOCUMENT; event = events.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                Element element = outline.child(at, events.name());
                boolean again = element.open();
                if (named == null ? element.equals(chosen) : element.isNamedBy(path)) {
                    refuseLoss();
                    hasRecords = true;
                    return element;
                }
                events.mark(events.line());
                passInto(element, again);
            } else if (event == XMLStreamConstants.END_ELEMENT && at.parent != null) {
                at = at.parent;
            } else if (Events.isText(event) && !events.parser.isWhiteSpace()) {
                leftOut.add(at);
            }
        }
        ended = true;
        reviewEnd();
        return null;
    }

    /** What repeats outside the records that were chosen unasked may be a second table. */
    private void passInto(Element element, boolean again) {
        boolean isRoot = at.parent == null;
        if (again
                && named == null
                && chosen != null
                && (!element.isPlain() || at.children.size() == 1 || events.hasAttributes())) {
            throw outline.severalKinds(List.of(chosen, element));
        }
        if (events.hasAttributes() && (!isRoot || isRecordLike(element))) {
            leftOut.add(element);
        }
        at = element;
    }

    /** Whether the root's attributes may be a record's fields, rather than facts about a list or its format. */
    private boolean isRecordLike(Element root) {
        if (chosen == null || !chosen.repeats || root.isListOf(chosen)) {
            return false;
        }
        for (int index = 0; index < events.parser.getAttributeCount(); index++) {
            if (!events.isSchemaHint(index) && !events.attributeName(index).matches("version|count|xml:.*")) {
                return true;
            }
        }
        return false;
    }

    private void reviewEnd() {
        if (named != null && !hasRecords && outline.hasRepeats()) {
            throw outline.noneNamed(named);
        }
        if (named != null && !hasRecords) {
            reporter.warn(input, "the XML has no element " + named + ", so it gives no rows", "check --records");
        }
        refuseLoss();
    }

    /** Values outside the repeated element may be a feed's title or an order's customer; nothing tells which. */
    private void refuseLoss() {
        if (chosen == null || leftOut.isEmpty()) {
            return;
        }
        Element outer = chosen;
        while (outer.parent != null && !leftOut.stream().allMatch(outer::holds)) {
            outer = outer.parent;
        }
        throw DecantException.badData(
                input,
                "a row for each " + chosen.path() + " would leave out the text or attributes of "
                        + Outline.paths(List.copyOf(leftOut)),
                "give --records " + outer.name + " to keep everything in one row, or --records " + chosen.name
                        + " for those rows alone");
    }

    @Override
    public String description() {
        return "xml, "
                + (chosen != null
                        ? "a record for each " + chosen.path()
                        : named != null ? "a record for each " + named : "empty");
    }

    @Override
    public void close() {
        // Whoever made the input closes its stream.
    }

    private record Elements(List<Value> values, List<Long> lines) implements ParsedChunk {
        @Override
        public int size() {
            return values.size();
        }

        @Override
        public @Nullable Fault fault(int record) {
            return null;
        }

        @Override
        public Value value(int record) {
            return values.get(record);
        }

        @Override
        public String raw(int record) {
            return values.get(record).toJson();
        }

        @Override
        public long linesBefore(int record) {
            return lines.get(record);
        }

        @Override
        public long lineCount() {
            return lines.get(lines.size() - 1);
        }
    }
}
