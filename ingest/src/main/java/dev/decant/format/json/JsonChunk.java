package dev.decant.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.flow.Fault;
import dev.decant.flow.KeyedRecords;
import dev.decant.flow.Records;
import dev.decant.json.ByteSink;
import dev.decant.json.Dialect;
import dev.decant.json.EventParser;
import dev.decant.json.JsonString;
import dev.decant.json.JsonSyntaxException;
import dev.decant.json.JsonSyntaxException.Problem;
import dev.decant.json.KeyColumns;
import dev.decant.json.Tape;
import dev.decant.json.Tokenizer;
import dev.decant.json.Utf8;
import dev.decant.json.Value;
import dev.decant.json.Words;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Splits a chunk into JSON records, and goes on after a malformed one where that is safe. */
final class JsonChunk extends TextChunk implements KeyedRecords {
    /**
     * How the chunk lies in its input.
     *
     * @param startsInArray whether it starts just past a comma of an array that holds records
     * @param firstColumn how many bytes of its first line lie in earlier chunks
     */
    record Frame(boolean arraysHoldRecords, boolean startsInArray, long firstColumn, boolean last) {}

    // Text that puts a parser in the state of having read an element, or an element and its comma.
    private static final String AFTER_ELEMENT = "[0 ";
    private static final String AFTER_COMMA = "[0,";
    private static final int MAX_SHOWN_BYTES = 200;

    private static final int IN_COLUMNS = Integer.MAX_VALUE;

    Frame frame = new Frame(false, false, 0, false);

    private final Dialect dialect;
    private final int maxRecordSize;
    private final Tokenizer tokenizer;
    private @Nullable KeyColumns columns;

    JsonChunk(Queue<TextChunk> spares, Dialect dialect, int maxRecordSize) {
        super(spares);
        this.dialect = dialect;
        this.maxRecordSize = maxRecordSize;
        this.tokenizer = new Tokenizer(dialect);
    }

    @Override
    public Value value(int record) {
        if (isInColumns(record)) {
            tokenizer.parseLater(start(record));
            return tokenizer.value(tokenizer.lastHandle());
        }
        return tokenizer.value(handle(record));
    }

    @Override
    public Records parse(KeyColumns expected) {
        columns = expected;
        try {
            return parse();
        } finally {
            columns = null;
        }
    }

    @Override
    public boolean isInColumns(int record) {
        return handle(record) == IN_COLUMNS;
    }

    @Override
    public void teach(KeyColumns pupil, int record) {
        pupil.learn(tokenizer, start(record));
    }

    @Override
    public Tape tape() {
        return tokenizer.tape();
    }

    @Override
    void split() {
        tokenizer.begin(bytes, length);
        int position = frame.startsInArray ? splitElements(0) : 0;
        while ((position = tokenizer.skipBlanks(position)) < length) {
            if (frame.arraysHoldRecords && bytes[position] == '[') {
                position = tokenizer.skipBlanks(position + 1);
                position = bytes[position] == ']' ? position + 1 : splitElements(position);
            } else {
                int line = tokenizer.lineBreaks();
                int end = parseRecord(position, line);
                position = end >= 0 ? end : reject(position, line);
            }
        }
        lineCount = tokenizer.lineBreaks();
    }

    /** Reads elements up to the end of their array or of the chunk, and returns the place after them. */
    private int splitElements(int from) {
        int position = from;
        while ((position = tokenizer.skipBlanks(position)) < length || frame.last) {
            int line = tokenizer.lineBreaks();
            int end = parseRecord(position, line);
            if (end < 0) {
                return abandonArray(AFTER_COMMA, position, line);
            }
            line = tokenizer.lineBreaks();
            position = tokenizer.skipBlanks(end);
            if (bytes[position] == ']') {
                return position + 1;
            } else if (bytes[position++] != ',') {
                return abandonArray(AFTER_ELEMENT, end, line);
            }
        }
        return length;
    }

    private int parseRecord(int start, int line) {
        int end = columns == null || length > maxRecordSize ? -1 : columns.parse(tokenizer, start, size());
        if (end >= 0) {
            add(start, end, line, IN_COLUMNS);
            return end;
        }
        end = tokenizer.parse(start);
        JsonString conflicting = tokenizer.conflictingKey();
        if (end - start > maxRecordSize) {
            addFault(start, start + Math.min(maxRecordSize, MAX_SHOWN_BYTES), line, Fault.tooLargeJson(maxRecordSize));
        } else if (end >= 0 && conflicting != null) {
            addFault(
                    start,
                    end,
                    line,
                    Fault.badRow(
                            "the key " + conflicting.toJson() + " is repeated in one object, with another value",
                            "rename one of them, or keep the last with --last-key-wins"));
        } else if (end >= 0) {
            add(start, end, line, tokenizer.lastHandle());
        }
        return end;
    }

    /** After a mistake in an array, there is no telling where its next element starts. */
    private int abandonArray(String context, int start, int line) {
        ByteSink text = new ByteSink().append(context).append(bytes, start, Lines.trimEnd(bytes, start, length));
        JsonSyntaxException error = EventParser.diagnose(text.bytes(), 0, text.size(), dialect);
        int culprit = Math.max(start, start - context.length() + (int) error.culprit());
        addFault(start, Math.min(length, start + MAX_SHOWN_BYTES), line, explain(error, start, culprit, true));
        tokenizer.setLineBreaks(line + Words.count(bytes, start, length, '\n'));
        return length;
    }

    /** Makes a bad record of a malformed value, and returns the place where reading goes on. */
    private int reject(int malformed, int line) {
        int lineStart = Lines.lineStart(bytes, malformed);
        int start = malformed;
        // What precedes it on its line, such as the "12" of "12:00 started", is part of the damage; jq does not care.
        while (!dialect.lenient() && size() > 0 && start(size() - 1) >= lineStart && !frame.arraysHoldRecords) {
            start = start(size() - 1);
            removeLast();
            if (columns != null) {
                columns.clear(size());
            }
        }
        int resume = Lines.resumePoint(bytes, malformed, length);
        int end = Lines.trimEnd(bytes, malformed, resume);
        Fault fault;
        if (dialect.lenient()) {
            fault = explainAsJq(malformed, end, resume);
        } else {
            JsonSyntaxException error = EventParser.diagnose(bytes, malformed, end, dialect);
            boolean lineIsCut = (lineStart == 0 && frame.firstColumn > 0)
                    || (resume == length && !frame.last && bytes[length - 1] != '\n');
            fault = explain(error, start, malformed + (int) error.culprit(), lineIsCut || frame.arraysHoldRecords);
        }
        addFault(
                start,
                end,
                line,
                end - start > maxRecordSize && !fault.fatal() ? Fault.tooLargeJson(maxRecordSize) : fault);
        tokenizer.setLineBreaks(line + Words.count(bytes, malformed, resume, '\n'));
        return resume;
    }

    private Fault explain(JsonSyntaxException error, int start, int culprit, boolean unskippable) {
        int lineStart = Lines.lineStart(bytes, culprit);
        int extraLines = Words.count(bytes, start, culprit, '\n');
        int column = column(lineStart, Utf8.countCodePoints(bytes, lineStart, culprit) + 1);
        String repair = unskippable
                ? "repair the input; the records after this place cannot be told apart"
                : "repair it, or leave its line out with --lines";
        return switch (error.problem()) {
            case NOT_UTF8 -> new Fault(error.reason(), ENCODING_REMEDY, extraLines, column, true);
            case TOO_DEEP ->
                new Fault(
                        "the JSON is nested more than " + dialect.maxDepth() + " deep",
                        "raise --max-nesting",
                        extraLines,
                        column,
                        true);
            case UNFINISHED ->
                overflows
                        ? Fault.tooLargeJson(maxRecordSize)
                        : new Fault("the JSON ends in the middle of a value", repair, extraLines, column, unskippable);
            case MALFORMED, NO_VALUE -> new Fault(describe(error, culprit), repair, extraLines, column, unskippable);
        };
    }

    private String describe(JsonSyntaxException error, int culprit) {
        String reason = error.reasonWithoutEnd();
        if (error.problem() != Problem.NO_VALUE) {
            return "malformed JSON: " + Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
        }
        int end = culprit;
        while (end < Math.min(length, culprit + 40) && " \t\r\n,:[]{}\"".indexOf(bytes[end]) < 0) {
            end++;
        }
        return "malformed JSON: '" + new String(bytes, culprit, end - culprit, UTF_8) + "' is not a value";
    }

    private Fault explainAsJq(int start, int end, int resume) {
        int following = Lines.skipBlanks(bytes, resume, length);
        boolean standsAlone = following < length ? Lines.separatesValues(bytes, following) : !frame.last;
        // A record that was cut off is blamed itself, where jq would blame the line that follows.
        JsonSyntaxException error = EventParser.diagnose(bytes, start, standsAlone ? end : length, dialect);
        if (standsAlone && error.problem() != Problem.UNFINISHED) {
            error = EventParser.diagnose(bytes, start, resume, dialect);
        }
        if (overflows && error.problem() == Problem.UNFINISHED) {
            return Fault.tooLargeJson(maxRecordSize);
        }
        int lineStart = Lines.lineStart(bytes, start);
        int column = error.line() == 1 ? column(lineStart, start - lineStart + error.column()) : (int) error.column();
        boolean encoding = error.problem() == Problem.NOT_UTF8;
        return new Fault(
                standsAlone ? error.reasonWithoutEnd() : error.reason(),
                encoding ? ENCODING_REMEDY : "",
                (int) error.line() - 1,
                column,
                encoding);
    }

    private int column(int lineStart, long inChunk) {
        return (int) Math.min(Integer.MAX_VALUE, inChunk + (lineStart == 0 ? frame.firstColumn : 0));
    }
}
