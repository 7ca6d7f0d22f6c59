package dev.decant.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Divisible;
import dev.decant.flow.digest.Digest;
import dev.decant.jq.JqProgram;
import dev.decant.options.JqOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.TableOptions;
import dev.decant.report.Reporter;
import dev.decant.schema.Part;
import dev.decant.source.Content;
import dev.decant.source.Origin;
import dev.decant.stage.JqStage;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import dev.decant.unpack.Unpacker;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Has a cluster do what a {@link Stager} does, and brings the parts back. For one job. */
public final class RemoteStager {
    private static final String JQ_FILE = "program.jq";

    /** What was staged, and what each input held. */
    public record Result(Staged staged, List<Digest> digests) {}

    private final TableOptions options;
    private final JqOptions jq;
    private final Map<String, String> vars;
    private final Submission submission;
    private final Reporter reporter;
    private final Stager local;
    private final @Nullable JqStage program;
    private final List<LoadJob.Source> sources = new ArrayList<>();
    private final Map<String, Path> files = new HashMap<>();
    private final Map<String, FileSplits> cuts = new HashMap<>();
    private final List<Origin> origins = new ArrayList<>();
    private final List<Object> listings = new ArrayList<>();
    private boolean mayHoldParquet;
    private boolean readsLineNumbers;

    /** Checks the options here, where a mistake costs no cluster's time. */
    public RemoteStager(
            TableOptions options, JqOptions jq, Map<String, String> vars, Submission submission, Reporter reporter)
            throws IOException {
        this.options = options;
        this.jq = jq;
        this.vars = vars;
        this.submission = submission;
        this.reporter = reporter;
        this.local = new Stager(options.decode, options.read, jq, options.type, vars, Reporter.SILENT);
        this.program = JqStage.of(jq, vars, Reporter.SILENT);
    }

    /**
     * Fetches an origin and adds it to the job.
     *
     * @param passedOver the names of those of its inputs that are not to be staged
     * @param ownValues by name, the values of its inputs that do not have the origin's
     */
    public void add(Origin origin, Set<String> passedOver, Map<String, Map<String, String>> ownValues)
            throws IOException {
        Content content = origin.fetch().orElse(null);
        if (content == null || passedOver.contains(origin.name())) {
            return;
        }
        if (program != null) {
            review(program.program(origin.values().keySet()));
        }
        origins.add(origin);
        listings.add(origin.listing());
        Path file = content.file();
        String name = "input-" + sources.size();
        boolean plain = Unpacker.isPlain(origin, content);
        LoadJob.Source source = new LoadJob.Source(
                origin.name(),
                name,
                Files.size(file),
                new LinkedHashMap<>(origin.values()),
                plain
                        ? Set.of()
                        : passedOver.stream()
                                .filter(input -> input.startsWith(origin.name() + "!"))
                                .collect(Collectors.toSet()),
                Map.copyOf(ownValues));
        try (FileRange input = FileRange.whole(source, file)) {
            String head = new String(input.head(), ISO_8859_1);
            mayHoldParquet |= !plain || head.startsWith("PAR") || options.read.format == ReadOptions.Format.PARQUET;
            boolean large = source.bytes() > submission.taskBytes();
            Divisible.Division division = plain && large && isBytewise(head) ? local.divisionOf(input) : null;
            if (division != null) {
                cuts.put(name, FileSplits.find(file, division, submission.taskBytes()));
            }
        }
        files.put(name, file);
        sources.add(source);
    }

    /** Whether there is nothing to send. */
    public boolean isEmpty() {
        return sources.isEmpty();
    }

    public Result stage(StageRequest request) throws IOException {
        if (jq.file != null) {
            files.put(JQ_FILE, jq.file);
        }
        submission.share(files);
        StageSettings recipe = new StageSettings(
                options.unpack,
                options.decode.encoding.name(),
                options.read,
                jq.program,
                jq.file == null ? null : JQ_FILE,
                options.type,
                new LinkedHashMap<>(vars),
                request.existing(),
                request.partitioning(),
                List.copyOf(request.key()),
                request.tagInput(),
                request.maxRejects());
        boolean keepsLineNumbers = readsLineNumbers || request.maxRejects().amount() > 0;
        LoadJob.Result result = Jobs.submit(
                new LoadJob(recipe, sources, cuts, keepsLineNumbers, submission.taskBytes()),
                mayHoldParquet ? Submission.Kind.LOAD : Submission.Kind.TEXT_LOAD,
                LoadJob.Result.class,
                submission,
                request.folder());
        for (int index = 0; index < origins.size(); index++) {
            if (!origins.get(index).listing().equals(listings.get(index))) {
                throw changedMeanwhile(Place.of(origins.get(index).name()));
            }
        }
        LoadJob.Yield made = result.made();
        made.remarks().forEach(remark -> remark.tell(reporter));
        Staged staged = new Staged(
                result.schema(),
                fetch(made.parts(), request.folder()),
                fetch(made.rejects(), request.folder()),
                result.inputs());
        reporter.addRows(staged.rows());
        return new Result(staged, made.digests());
    }

    /** The error of an input that two readings have found different. */
    public static DecantException changedMeanwhile(Place input) {
        return DecantException.badData(
                input, "it changed while it was being loaded", "run again once it is completely written");
    }

    private void review(JqProgram compiled) {
        if (compiled.readsEnvironment()) {
            throw DecantException.usage(
                    "the jq program reads the environment, and Spark's workers have another",
                    "pass the value with --var");
        }
        readsLineNumbers = compiled.readsLineNumber();
    }

    /** A piece has no byte order mark, and a decoder that starts at one could not say on which line it fails. */
    private boolean isBytewise(String head) {
        Charset encoding = options.decode.encoding;
        if (head.startsWith("PK") || options.read.format == ReadOptions.Format.XLSX) {
            return false;
        }
        return head.startsWith("\u00ef\u00bb\u00bf")
                ? encoding.equals(UTF_8)
                : head.matches("(?s)[\t\r\n -~].*") && (encoding.equals(UTF_8) || encoding.equals(ISO_8859_1));
    }

    private List<Part> fetch(List<LoadJob.SharedPart> shared, Path folder) throws IOException {
        List<Part> parts = new ArrayList<>();
        Iterator<Path> fetched = submission
                .fetch(shared.stream().map(LoadJob.SharedPart::file).toList())
                .iterator();
        for (LoadJob.SharedPart part : shared) {
            Path file = folder.resolve("part-" + part.file());
            parts.add(new Part(Files.move(fetched.next(), file), part.rows(), part.partition()));
        }
        return parts;
    }
}
