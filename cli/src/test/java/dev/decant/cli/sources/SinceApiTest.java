package dev.decant.cli.sources;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import dev.decant.cli.harness.TestWebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SinceApiTest {
    @TempDir
    Path folder;

    private final Map<String, List<String>> items = new ConcurrentHashMap<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private TestWebServer server;
    private Decant decant;
    private String url;

    @BeforeEach
    void serve() throws IOException {
        decant = Decant.in(folder);
        server = TestWebServer.start();
        // It looks only at the day, and so gives more than it is asked for.
        url = server.on("/items", request -> {
            String since = request.parameter("since");
            asked.add(since);
            return TestWebServer.Reply.of(
                    200,
                    items.get(request.parameter("shop")).stream()
                            .filter(item -> item.substring(item.indexOf("2024")).compareTo(since.substring(0, 10)) >= 0)
                            .collect(joining(",", "[", "]")));
        });
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void eachRequestHasItsOwnMarkAndNoRowComesTwice() {
        decant.write("decant.yaml", """
                tables:
                  items:
                    from: %s
                    each: {shop: [a, b]}
                    params: {shop: "${shop}", since: "${since}"}
                    since: at
                    since-start: 2024-01-01
                    mode: append
                """.formatted(url));
        add("a", 1, "2024-03-01T08:00:00Z");
        add("a", 2, "2024-03-01T11:00:00+01:00");
        add("b", 3, "2024-02-01T00:00:00Z");
        decant.run("run").succeeded();
        assertThat(asked).containsOnly("2024-01-01");
        asked.clear();
        assertThat(decant.withTerminal(200).run("run").succeeded().err()).contains("up to date");
        assertThat(asked).containsOnly("2024-03-01T10:00:00Z", "2024-02-01T00:00:00Z");

        add("a", 4, "2024-03-01T10:00:00Z");
        add("b", 5, "2024-02-02T00:00:00Z");
        decant.run("run").succeeded();
        assertThat(decant.rows("SELECT id FROM items")).containsExactly("1", "2", "3", "4", "5");
        assertThat(decant.output("status", "items", "--show", "inputs", "-o", "csv")
                        .lines())
                .hasSize(3);
    }

    @Test
    void theLatestVersionWinsAMerge() {
        add("a", 1, "2024-03-02T00:00:00Z");
        add("a", 1, "2024-03-01T00:00:00Z");
        String source = url + "?shop=a&since=${since}";
        decant.load("t", source, "--since", "at", "--mode", "merge", "--key", "id")
                .failed(2, "--since-start");
        decant.load("t", source, "--since", "at", "--since-start", "2024-01-01", "--mode", "merge", "--key", "id")
                .succeeded();
        assertThat(decant.rows("FROM t")).containsExactly("1,2024-03-02 00:00:00+00");
    }

    @Test
    void whatWouldLoseOrDoubleRowsIsRefused() {
        add("a", 1, "2024-03-01T00:00:00Z");
        decant.write("a.csv", "id\n1\n");
        decant.load("t", url, "--params", "updated_since=${date}", "--mode", "append")
                .failed(2, "double", "${since}");
        decant.load("t", "a.csv", "--since", "id", "--mode", "append").failed(2, "needs a database");
        decant.load("t", url, "--since", "id").failed(2, "merge or append");
        decant.load(
                        "t",
                        url + "?since=${since}",
                        "--since",
                        "at",
                        "--since-start",
                        "2024-01-01",
                        "--mode",
                        "merge",
                        "--key",
                        "id",
                        "--deletes")
                .failed(2, "--delete-when");
        decant.load(
                        "t",
                        url + "?shop=a&since=${since}",
                        "--since",
                        "at",
                        "--since-start",
                        "2024-01-01",
                        "--mode",
                        "append")
                .succeeded();
        decant.load(
                        "t",
                        url + "?shop=a&v=2&since=${since}",
                        "--since",
                        "at",
                        "--since-start",
                        "2024-01-01",
                        "--mode",
                        "append")
                .failed(2, "add them again");
    }

    @Test
    void aConditionOnAColumnThatNoRowHasYetIsExplained() {
        decant.write("a.jsonl", "{\"id\":1}\n{\"id\":2}\n");
        String load = "load t a.jsonl --mode merge --key id --delete-when deleted";
        decant.run(load.split(" ")).failed(2, "--delete-when", "deleted", "//= null");

        decant.run((load + " --jq .deleted//=null").split(" ")).succeeded();
        decant.write("a.jsonl", "{\"id\":1,\"deleted\":true}\n{\"id\":2}\n");
        decant.run((load + " --jq .deleted//=null").split(" ")).succeeded();

        assertThat(decant.rows("SELECT id FROM t")).containsExactly("2");
    }

    @Test
    void aWholeFileDeletesTheKeysThatItLacks() {
        decant.write("a.csv", "id,name\n1,a\n2,b\n");
        decant.load("t", "a.csv", "--mode", "merge", "--key", "id", "--deletes").succeeded();
        decant.write("a.csv", "id,name\n2,c\n");
        decant.load("t", "a.csv", "--mode", "merge", "--key", "id", "--deletes").succeeded();
        assertThat(decant.rows("FROM t")).containsExactly("2,c");
    }

    @Test
    void aRowThatChangesAfterItsPageWasReadArrivesNextTime() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Map<Integer, Instant> times =
                new ConcurrentSkipListMap<>(Map.of(1, now.minusSeconds(600), 2, now.minusSeconds(600)));
        String pages = server.on("/pages", request -> {
            Instant since = Instant.parse(request.parameter("since"));
            int offset = Integer.parseInt(request.parameter("offset"));
            if (offset == 1) {
                times.putAll(Map.of(1, now.minusSeconds(1), 2, now));
            }
            return TestWebServer.Reply.of(
                    200,
                    times.entrySet().stream()
                            .filter(row -> !row.getValue().isBefore(since))
                            .skip(offset)
                            .limit(1)
                            .map(row -> "{\"id\": " + row.getKey() + ", \"at\": \"" + row.getValue() + "\"}")
                            .collect(joining(",", "[", "]")));
        });
        String[] options = {
            pages + "?since=${since}",
            "--paging=style=offset",
            "--since=at",
            "--since-start=2024-01-01T00:00:00Z",
            "--mode=merge",
            "--key=id"
        };

        decant.load("t", options).succeeded();
        decant.load("t", options).succeeded();

        assertThat(decant.rows("SELECT epoch(\"at\")::bigint - " + now.getEpochSecond() + " FROM t ORDER BY id"))
                .containsExactly("-1", "0");
    }

    @Test
    void aRowThatMovesToTheEndOfTheListHidesNoOther() {
        List<String> rows =
                new CopyOnWriteArrayList<>(List.of("1, \"at\": 1", "2, \"at\": 2", "3, \"at\": 3", "4, \"at\": 4"));
        String pages = server.on("/pages", request -> {
            int offset = Integer.parseInt(request.parameter("offset"));
            if (offset == 2 && rows.remove("1, \"at\": 1")) {
                rows.add("1, \"at\": 5");
            }
            return TestWebServer.Reply.of(
                    200,
                    rows.stream()
                            .skip(offset)
                            .limit(2)
                            .map(row -> "{\"id\": " + row + "}")
                            .collect(joining(",", "[", "]")));
        });
        String[] options = {
            pages + "?since=${since}",
            "--paging=style=offset",
            "--since=at",
            "--since-start=0",
            "--mode=merge",
            "--key=id"
        };

        decant.load("t", options).failed(4, "the record 1 moved to a later page");
        // An API may list several versions of a record.
        rows.add("2, \"at\": 6");
        decant.load("t", options).succeeded();

        assertThat(decant.rows("FROM t ORDER BY id")).containsExactly("1,5", "2,6", "3,3", "4,4");
    }

    private void add(String shop, int id, String at) {
        items.computeIfAbsent(shop, none -> new CopyOnWriteArrayList<>())
                .add("{\"id\": " + id + ", \"at\": \"" + at + "\"}");
    }
}
