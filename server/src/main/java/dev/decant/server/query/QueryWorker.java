package dev.decant.server.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.chart.Chart;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.error.Place;
import dev.decant.json.JsonObject;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.options.ChartOptions;
import dev.decant.options.EngineOptions;
import dev.decant.output.Output;
import dev.decant.output.OutputOptions;
import dev.decant.output.ResultWriter;
import dev.decant.query.Query;
import dev.decant.query.Sandbox;
import dev.decant.report.Reporter;
import dev.decant.warehouse.Warehouse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The program of a {@link WorkerProcess}. For each line of standard input, which is a {@link QueryRequest}, it writes
 * the answer into a folder, and then prints a line that starts with {@link #REPLY} and holds the error, if any.
 */
final class QueryWorker {
    static final String REPLY = "reply ";
    static final long MOST_DISK_BYTES = 2L << 30;

    private final Sandbox sandbox;
    private final Path folder;

    private QueryWorker(Path project, Path folder) {
        this.sandbox = new Sandbox(Warehouse.at(project));
        this.folder = folder;
    }

    /** Takes the project's folder, and the folder for answers. */
    public static void main(String[] arguments) throws IOException {
        QueryWorker worker = new QueryWorker(Path.of(arguments[0]), Path.of(arguments[1]));
        PrintStream replies = new PrintStream(System.out, true, UTF_8);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        // This thread keeps reading, so that a runaway query ends with the server, however that ends.
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            QueryRequest request = QueryRequest.parse(line);
            new Thread(() -> replies.println(REPLY + worker.attempt(request).toJson())).start();
        }
        Runtime.getRuntime().halt(0);
    }

    static Path answerFile(Path folder, QueryRequest request) {
        return folder.resolve("result." + request.wanted());
    }

    private Value attempt(QueryRequest request) {
        try {
            answer(request);
            return JsonObject.EMPTY;
        } catch (IOException | RuntimeException | Error failure) {
            DecantException error = Failures.explain(failure);
            return new ObjectBuilder()
                    .put("reason", JsonString.of(error.reason()))
                    .put("remedy", JsonString.of(error.remedy()))
                    .build();
        }
    }

    private void answer(QueryRequest request) throws IOException {
        Query query = Query.parse(request.sql(), Place.NOWHERE, new EngineOptions());
        boolean isPlan = query.select().isExplain();
        if (isPlan && !request.wanted().equals(QueryRequest.ROWS)) {
            throw DecantException.usage("a plan can only be read on the page", "remove EXPLAIN");
        }
        Path file = answerFile(folder, request);
        sandbox.read(query, folder, MOST_DISK_BYTES, (duck, rows) -> {
            if (request.isDownload()) {
                return download(duck, rows, file);
            }
            Value answer = request.wanted().equals(QueryRequest.CHART)
                    ? Chart.of(duck, rows, optionsOf(request.chart())).toJson()
                    : isPlan ? FirstRows.ofPlan(duck, rows) : FirstRows.of(duck, rows);
            return Files.writeString(file, answer.toJson());
        });
    }

    private Path download(DuckDb duck, String rows, Path file) throws IOException {
        OutputOptions options = new OutputOptions();
        options.file = file;
        try (Output output = Output.open(options, folder, OutputStream.nullOutputStream(), 0)) {
            ResultWriter.write(duck, rows, output, Reporter.SILENT);
            output.commit();
        }
        return file;
    }

    private static ChartOptions optionsOf(QueryRequest.ChartChoice choice) {
        ChartOptions options = new ChartOptions();
        options.type = Stream.of(ChartOptions.ChartType.values())
                .filter(type -> type.toString().equals(choice.type()))
                .findFirst()
                .orElse(null);
        options.x = choice.x().isEmpty() ? null : choice.x();
        options.y = choice.y().isEmpty() ? List.of() : List.of(choice.y());
        options.series = choice.series().isEmpty() ? null : choice.series();
        return options;
    }
}
