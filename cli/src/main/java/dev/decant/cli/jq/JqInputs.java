package dev.decant.cli.jq;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.decode.Decoder;
import dev.decant.error.DecantException;
import dev.decant.error.Failure;
import dev.decant.error.Place;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.FileStreams;
import dev.decant.flow.RecordFlow;
import dev.decant.format.json.EventReader;
import dev.decant.format.json.JsonReader;
import dev.decant.format.json.RawReader;
import dev.decant.format.json.SequenceStream;
import dev.decant.source.SourceContext;
import dev.decant.template.Variables;
import dev.decant.unpack.Inputs;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Feeds the inputs of {@code decant jq} to a flow. */
final class JqInputs {
    private static final String STDIN = "-";
    private static final int HEAD_BYTES = 128;

    private final JqArguments arguments;
    private final Console console;
    private final TerminalReporter reporter;
    private final JqReadOptions options;

    JqInputs(JqArguments arguments, Console console, TerminalReporter reporter) {
        this.arguments = arguments;
        this.console = console;
        this.reporter = reporter;
        this.options = arguments.reading;
    }

    /** Reads every input to its end. As in jq, one that is not there is reported, and the rest are still read. */
    void readInto(RecordFlow<?> flow, Consumer<DecantException> missing) throws IOException {
        for (String location : arguments.inputs.isEmpty() ? List.of(STDIN) : arguments.inputs) {
            try {
                read(location, flow);
            } catch (DecantException error) {
                flow.drain();
                if (error.failure() != Failure.MISSING) {
                    throw error;
                }
                missing.accept(DecantException.missing(error.place(), error.reason(), "check the path or the address"));
            }
        }
        flow.drain();
    }

    /** Plain text needs none of the stages that fetch, unpack and decode, which take longer to load than jq runs. */
    private void read(String location, RecordFlow<?> flow) throws IOException {
        if (location.equals(STDIN)) {
            InputStream in = new BufferedInputStream(console.in(), HEAD_BYTES);
            if (isPlainText(in)) {
                flow.read(Place.of("<stdin>"), Map.of(), open(in));
            } else {
                readThroughStages(location, in, flow);
            }
            return;
        }
        File file = new File(location).isAbsolute()
                ? new File(location)
                : new File(console.workingFolder().toFile(), location);
        if (file.isFile() && file.canRead()) {
            try (InputStream in = new BufferedInputStream(bytesOf(file), HEAD_BYTES)) {
                if (isPlainText(in)) {
                    flow.read(Place.of(location), Map.of(), open(in));
                    return;
                }
            }
        }
        readThroughStages(location, console.in(), flow);
    }

    /** A small file is opened without the classes of channels, which take long to load. */
    private static InputStream bytesOf(File file) throws IOException {
        long size = file.length();
        return size > FileStreams.MAPPED_BYTES ? FileStreams.open(file.toPath(), size) : new FileInputStream(file);
    }

    /** Every container and every byte order mark shows itself early, by a control byte or a first byte beyond ASCII. */
    private boolean isPlainText(InputStream in) throws IOException {
        byte[] head = new byte[HEAD_BYTES];
        in.mark(HEAD_BYTES);
        int length = Math.max(0, in.read(head));
        in.reset();
        boolean plain = arguments.readFlags.isEmpty() && head[0] >= 0;
        boolean endsLine = length == 0;
        for (int index = 0; index < length; index++) {
            plain &= head[index] < 0 || head[index] >= ' ' || Character.isWhitespace(head[index]);
            endsLine |= head[index] == '\n';
        }
        // A slow pipe may have given too little to tell, unless it starts as only JSON does.
        return plain && (length == HEAD_BYTES || endsLine || "{[\"".indexOf(head[0]) >= 0);
    }

    private void readThroughStages(String location, InputStream stdin, RecordFlow<?> flow) throws IOException {

        Variables variables =
                new Variables(Map.of(), console.environment(), LocalDate.now(ZoneOffset.UTC), reporter.secrets());
        SourceContext context = SourceContext.reading(
                SourceContext.Use.STREAM, console.workingFolder(), variables, console.environment(), stdin, reporter);
        try (Inputs inputs = Inputs.of(List.of(location), options.source, options.unpack, context)) {
            inputs.forEach(input -> flow.read(input, open(Decoder.utf8(input, options.decode))));
        }
    }

    private ChunkReader open(InputStream utf8) {
        if (arguments.rawInput) {
            return new RawReader(utf8, options.maxRecordSize, arguments.slurp);
        }
        InputStream json = arguments.sequence ? new SequenceStream(utf8) : utf8;
        return arguments.stream
                ? new EventReader(json, options.maxRecordSize, arguments.streamErrors)
                : JsonReader.forJq(json, options.maxRecordSize);
    }
}
