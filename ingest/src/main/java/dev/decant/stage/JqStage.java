package dev.decant.stage;

import static java.util.Objects.requireNonNull;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Batch;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.Input;
import dev.decant.flow.RecordFlow;
import dev.decant.jq.JqCompileException;
import dev.decant.jq.JqHalt;
import dev.decant.jq.JqHost;
import dev.decant.jq.JqProgram;
import dev.decant.jq.JqSettings;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.Value;
import dev.decant.options.JqOptions;
import dev.decant.report.Reporter;
import dev.decant.report.Words;
import dev.decant.schema.ColumnNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's jq program, compiled for the variables that its inputs bring. */
public final class JqStage {
    private final String text;
    private final Place origin;
    private final List<Path> modulePaths;
    private final Map<String, String> vars;
    private final Reporter reporter;
    private final Map<Set<String>, JqProgram> programs = new ConcurrentHashMap<>();
    private final Map<Set<String>, JqProgram> elementPrograms = new ConcurrentHashMap<>();
    private final Set<List<String>> headers = ConcurrentHashMap.newKeySet();

    private JqStage(String text, Place origin, List<Path> modulePaths, Map<String, String> vars, Reporter reporter) {
        this.text = text;
        this.origin = origin;
        this.modulePaths = modulePaths;
        this.vars = vars;
        this.reporter = reporter;
    }

    /** The stage that the options ask for, or null if they give no program. */
    public static @Nullable JqStage of(JqOptions options, Map<String, String> vars, Reporter reporter)
            throws IOException {
        if (options.file == null) {
            return options.program == null
                    ? null
                    : new JqStage(options.program, Place.of("--jq"), List.of(), vars, reporter);
        } else if (options.program != null) {
            throw DecantException.usage("--jq and --jq-file are both given", "give only one");
        }
        Place file = Place.of(options.file.toString());
        try {
            Path folder = requireNonNull(options.file.toAbsolutePath().getParent());
            return new JqStage(Files.readString(options.file), file, List.of(folder), vars, reporter);
        } catch (NoSuchFileException missing) {
            throw DecantException.usage(file, "there is no such jq program", "check the path in --jq-file");
        }
    }

    /** The program for inputs that bring values of these names. Throws a usage error if it does not compile. */
    public JqProgram program(Set<String> names) {
        return programs.computeIfAbsent(Set.copyOf(names), known -> compile(text, known));
    }

    /** The same, less its leading path, for an element that has been reached already. */
    JqProgram elementProgram(Set<String> names) {
        return elementPrograms.computeIfAbsent(Set.copyOf(names), known -> compile(LeadingPath.rest(text), known));
    }

    /** The keys to an array of whose document the program sees only that array's elements; else none. */
    public static List<String> elementsPath(@Nullable JqStage stage, Input input) {
        if (stage == null) {
            return List.of();
        }
        JqProgram program = stage.program(input.values().keySet());
        return program.retainsInputs() || program.readsLineNumber() ? List.of() : LeadingPath.of(stage.text);
    }

    public RowShaper newShaper() {
        return new RowShaper(this);
    }

    /** Sends an input's records through the flow; if the program reads further records itself, its outputs instead. */
    public void read(Input input, ChunkReader reader, RecordFlow<?> flow) throws IOException {
        JqProgram program = program(input.values().keySet());
        if (program.retainsInputs()) {
            new PullingRun(this, program, input, reader, flow).run();
        } else {
            flow.read(input, reader);
        }
    }

    /** Whether a batch holds rows that {@link #read} has made already. */
    public static boolean isShaped(Batch batch) {
        return batch.records() instanceof PullingRun.Outputs;
    }

    /** Whether the program's last step makes a line of text out of what would have been a row. */
    public boolean endsInCsv() {
        return text.strip().endsWith("@csv") || text.strip().endsWith("@tsv");
    }

    public void warnOfNoRows(long records) {
        reporter.warn(
                Place.NOWHERE,
                "the jq program made no rows of " + records + (records == 1 ? " record" : " records"),
                "try it with decant jq on the same input");
    }

    /** A table's spelling of a header, such as {@code .amount} for {@code Amount}, would be null in every row. */
    void reviewHeader(List<String> header, Place input) {
        if (text.contains("entries") || headers.contains(header)) {
            return;
        }
        List<String> misread = new ArrayList<>();
        List<String> meant = new ArrayList<>();
        for (String name : header) {
            String column = ColumnNames.normalize(name);
            String asField = "\\.%1$s\\b|[{,]\\s*%1$s\\s*[,}]".formatted(Pattern.quote(column));
            if (!text.contains(name)
                    && text.contains(column)
                    && !text.contains(column + ":")
                    && !header.contains(column)
                    && Pattern.compile(asField).matcher(text).find()) {
                misread.add("." + column);
                meant.add("." + JsonString.of(name).toJson());
            }
        }
        if (!misread.isEmpty()) {
            throw DecantException.usage(
                    input,
                    "the jq program reads " + Words.list(misread)
                            + ", which would be null: jq sees the header as it is written",
                    "write " + Words.list(meant));
        }
        headers.add(header);
    }

    private JqProgram compile(String source, Set<String> names) {
        Map<String, Value> variables = new LinkedHashMap<>();
        vars.forEach((name, value) -> variables.put(name, JsonString.of(value)));
        names.forEach(name -> variables.put(name, Value.NULL));
        try {
            return JqProgram.compile(
                    source, JqSettings.defaults().withVariables(variables).withModulePaths(modulePaths));
        } catch (JqCompileException failure) {
            throw DecantException.usage(origin, String.valueOf(failure.getMessage()), "correct the jq program");
        }
    }

    static Fault fault(RuntimeException failure) {
        if (failure instanceof JqHalt halt) {
            Value message = halt.message();
            String reason = "the jq program halted" + (message == null ? "" : ": " + message);
            return new Fault(reason, "leave records out with select(...) instead", 0, 0, true);
        }
        return Fault.badRow(
                "jq failed: " + failure.getMessage(), "make the program allow for this record, as with ? or //");
    }

    /** What a program sees of a load. */
    abstract static class Host implements JqHost {
        private final JqStage stage;

        Host(JqStage stage) {
            this.stage = stage;
        }

        abstract Place place();

        @Override
        public long inputLineNumber() {
            return place().line();
        }

        @Override
        public void debug(Value value) {
            stderr(JsonArray.of(JsonString.of("DEBUG:"), value));
        }

        @Override
        public void stderr(Value value) {
            stage.reporter.warn(place(), value.toString(), "");
        }
    }
}
