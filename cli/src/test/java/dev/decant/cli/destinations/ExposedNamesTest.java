package dev.decant.cli.destinations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.google.FakeBigQuery;
import dev.decant.cli.google.FakeStorage;
import dev.decant.cli.harness.TestPostgres;
import dev.decant.cli.harness.TestWebServer;
import dev.decant.cli.harness.TestWebServer.Reply;
import dev.decant.destination.Change;
import dev.decant.destination.Destination;
import dev.decant.destination.DestinationContext;
import dev.decant.destination.DestinationProvider;
import dev.decant.destination.Layout;
import dev.decant.destination.Ledger;
import dev.decant.destination.LoadedInput;
import dev.decant.destination.Operation;
import dev.decant.destination.Run;
import dev.decant.destination.TableName;
import dev.decant.destination.Transaction;
import dev.decant.error.Place;
import dev.decant.options.TableOptions;
import dev.decant.plugin.Plugins;
import dev.decant.report.Reporter;
import dev.decant.report.Secrets;
import dev.decant.template.Variables;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables whose inputs were recorded with their credentials, as the first release did with short ones. */
class ExposedNamesTest {
    private static final String KEY = "hunter22";
    private static final String DATASET = "bigquery://p/d";
    private static final TableName TABLE = TableName.parse("t");

    @AutoClose
    private final TestWebServer web = TestWebServer.start();

    @AutoClose
    private final FakeStorage storage = new FakeStorage();

    @AutoClose
    private FakeBigQuery bigQuery;

    @TempDir
    Path folder;

    private Decant decant;
    private String to = "warehouse";
    private TestPostgres postgres;
    private String url;

    @BeforeEach
    void start(@TempDir Path loads) {
        bigQuery = new FakeBigQuery(loads, storage.objects::get);
        decant = storage.serving(bigQuery.serving(Decant.in(folder))).withEnv("PGPASSWORD", TestPostgres.PASSWORD);
        url = web.serve("/a.csv", "n,m\n1,1\n2,2\nbad\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"warehouse", "out", "postgresql", DATASET})
    void aTableKnowsItsInputsAndLosesTheirCredentials(String destination) throws IOException {
        postgres = destination.equals("postgresql") ? new TestPostgres() : null;
        to = postgres == null ? destination : postgres.address(TestPostgres.port());
        storeUnder("?key=" + KEY, true, "--mode=sync");
        assertThat(column("t", "input")).allMatch(name -> name.endsWith(KEY));
        assertThat(decant.output("status", "t", "--to", to, "-o", "json")).doesNotContain(KEY);
        web.serve("/a.csv", "n,m\n3,3\n4,4\nworse\n");
        web.serve("/b.csv", "n,m\n5,5\n");

        Decant.Result other = load(web.url("/b.csv"), "--mode=sync").succeeded();

        assertThat(other.err()).contains("may be a credential").doesNotContain(KEY);
        assertThat(column("t", "input")).hasSize(3).noneMatch(name -> name.contains(KEY));
        assertThat(column("t__rejects", "input")).singleElement().asString().contains("?key=***");
        assertThat(open().peek(TABLE).ledger().toString()).doesNotContain(KEY);
        assertThat(filesHolding(KEY)).isEmpty();
        assertThat(load(url + "?key=" + KEY, "--mode=sync").succeeded().err()).doesNotContain("credential");
        assertThat(column("t", "n")).containsExactlyInAnyOrder("3", "4", "5");
    }

    @Test
    void anExternalTableKnowsItsInputsAndSaysWhatItsFilesStillHold() throws IOException {
        to = DATASET + "?external=true&staging=gs://lake/tmp";
        storeUnder("?key=" + KEY, false, "--tag=input");

        assertThat(load(url + "?key=" + KEY, "--tag=input").succeeded().err()).contains("still does", "--rebuild");

        assertThat(column("t", "n")).containsExactlyInAnyOrder("1", "2");
        assertThat(open().peek(TABLE).ledger().toString()).doesNotContain(KEY);
    }

    @Test
    void aKeptDownloadLosesItsCredentialAndIsNotFetchedAgain() throws IOException {
        storeUnder("?pwd=" + KEY, true, "--tag=input");

        Path project = decant.write("decant.yaml", "tables: {t: {from: '" + url + "?pwd=" + KEY + "', tag: [input]}}");
        assertThat(decant.output("run", "--dry-run")).contains("whether it has changed");
        Files.delete(project);
        load(url + "?pwd=" + KEY, "--tag=input").succeeded();

        assertThat(web.requests().get(web.requests().size() - 1).header("If-None-Match"))
                .isNotEmpty();
        assertThat(filesHolding(KEY)).isEmpty();
        web.on("/a.csv", request -> Reply.of(404, ""));
        load(url + "?pwd=" + KEY, "--tag=input", "--rebuild").succeeded();
        assertThat(column("t", "n")).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aPipeIsStillThereForTheLoadThatFollows() throws IOException {
        storeUnder("?key=" + KEY, true, "--tag=input");
        decant = decant.withStdin("n,m\n7,7\n");

        load("-", "--tag=input").succeeded();

        assertThat(column("t", "n")).containsExactlyInAnyOrder("1", "2", "7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"token=" + KEY, "pwd=" + KEY, "key=a," + KEY, "key=$" + KEY, "n=1;key=" + KEY})
    void theHistoryInACatalogOfFormat1LosesThemToo(String query) throws IOException, SQLException {
        load(url).succeeded();
        try (Connection catalog = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(".decant/catalog.db"));
                Statement statement = catalog.createStatement()) {
            statement.execute("ALTER TABLE inputs DROP COLUMN details");
            statement.execute("DROP TABLE versions");
            statement.execute(
                    "UPDATE runs SET detail = '" + url + "?" + query + ": the server answered 500 (no such key as "
                            + query.substring(query.lastIndexOf('=') + 1) + ")'");
            statement.execute("PRAGMA user_version = 1");
        }
        assertThat(decant.output("status", "t", "-o", "json"))
                .contains(": the server answered 500 (no such key as ***)")
                .doesNotContain(KEY);

        load(url).succeeded();

        assertThat(filesHolding(KEY)).isEmpty();
    }

    /** Loads the file without a query, and then gives it one behind the load's back. */
    private void storeUnder(String query, boolean inRows, String option) throws IOException {
        load(url, option).succeeded();
        try (Transaction transaction = open().begin(TABLE, Reporter.SILENT)) {
            Ledger ledger = transaction.state().ledger();
            LoadedInput input = ledger.inputs().get(0);
            Place exposed = Place.of(url + query);
            Operation rename = new Operation.RenameInputs(List.of(new Operation.Rename(input, exposed, true)), inRows);
            transaction.prepare(new Change(List.of(rename), Layout.PLAIN));
            transaction.commit(
                    new Ledger(
                            List.of(input.movedTo(exposed)),
                            Map.of(exposed.input(), "stamp"),
                            ledger.settings(),
                            ledger.inputSchema()),
                    new Run(Instant.now(), Duration.ZERO, "once", Run.Result.UNCHANGED, 0, 0, 0, ""));
        }
        for (String file : decant.files()) {
            Path path = folder.resolve(file);
            if (file.matches("\\.decant/raw/.*/state")) {
                Files.writeString(path, Files.readString(path).replace("/a.csv", "/a.csv" + query));
            }
        }
    }

    private Destination open() {
        Map<String, String> environment = Map.of(
                "PGPASSWORD", TestPostgres.PASSWORD,
                "BIGQUERY_EMULATOR_HOST", bigQuery.url(),
                "STORAGE_EMULATOR_HOST", storage.url());
        Variables variables = new Variables(Map.of(), environment, LocalDate.EPOCH, new Secrets());
        DestinationContext context = new DestinationContext(new TableOptions(), variables, folder, folder, environment);
        if (to.equals("warehouse")) {
            return Warehouse.at(folder);
        }
        return StreamSupport.stream(Plugins.of(DestinationProvider.class).spliterator(), false)
                .filter(provider -> provider.serves(to))
                .findFirst()
                .orElseThrow()
                .open(to, context);
    }

    private Decant.Result load(String input, String... options) {
        return decant.load(
                "t",
                Stream.concat(Stream.of(input, "--to", to, "--max-rejects=1"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private List<String> column(String table, String name) {
        String query = "SELECT " + name + " FROM ";
        if (postgres != null) {
            return postgres.sql(query + table);
        } else if (to.startsWith(DATASET)) {
            return decant.output("sql", query + table, "--engine", DATASET)
                    .lines()
                    .skip(1)
                    .toList();
        }
        return decant.rows(query + (to.equals("warehouse") ? table : "'out/" + table + "/*.parquet'"));
    }

    private List<String> filesHolding(String text) throws IOException {
        List<String> names = new ArrayList<>();
        for (String name : decant.files()) {
            if (Files.readString(folder.resolve(name), ISO_8859_1).contains(text)) {
                names.add(name);
            }
        }
        return names;
    }
}
