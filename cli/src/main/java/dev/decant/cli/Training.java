package dev.decant.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.decant.cli.terminal.Console;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** Runs the usual commands on small inputs, only so that Java can note the classes that they load. */
final class Training {
    private static final String JSON = """
            {"id":1,"at":"2024-01-31T10:00:00Z","place":{"name":"a","x":1.5},"tags":["b"]}
            """;
    private static final String CSV = """
            id,day,name,price,paid
            1,2024-01-31,"a, b",1.5,true
            """;

    /** Enough for the threads that unpack and encode to start. */
    private static final int LOG_LINES = 150_000;

    /** Each is a command, with two spaces between its arguments. */
    private static final String LESSONS = """
            --version
            --help
            load  --help
            jq  select(.id > 0) | ., (.tags | map(test("b")) | @csv), "\\(to_entries | sort_by(.key))"  a.json
            jq  -sr  group_by(.id) | map({id: .[0].id, n: length, x: (map(.place.x) | add)})  a.json
            cat  b.csv  -o  jsonl
            cat  a.json  -o  csv
            cat  -  --out  c.parquet
            inspect  b.csv  a.json  -o  json
            inspect  c.parquet
            cat  b.csv  --out  e.xlsx
            load  e  e.xlsx
            load  a  a.json  --jq  .tags[] as $tag | {id, at, $tag}  --partition  month(at)
            load  b  URL  --mode  merge  --key  id  --checks  unique=id
            load  b  b.csv  --mode  merge  --key  id
            load  c  c.parquet
            load  m  --sql  SELECT day, sum(price) FROM c GROUP BY day  --incremental  day
            load  c  -
            load  m  --sql  SELECT day, sum(price) FROM c GROUP BY day  --incremental  day
            sql  SELECT 1
            sql  SELECT name, max(day), sum(price) FROM input GROUP BY 1  c.parquet  -o  csv
            sql  FROM a, input  b.csv
            sql  SELECT c_ip, count(*) FROM input GROUP BY 1 ORDER BY 2 DESC  d.log.gz  -o  csv
            chart  SELECT name, price FROM b
            status
            status  a
            diff  b  --key  id
            undo  b
            drop  a
            init  bicimad  -C  bicimad
            run  -C  bicimad
            run  -C  bicimad
            """;

    private Training() {}

    /** Works in the current folder. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Console process = Console.ofProcess();
        List<String> failed = run(process);
        MemoryPlan.javaOptions(List.of("run", "--memory", "512MB"), process);
        failed.forEach(lesson -> process.err().println("failed: " + lesson));
        System.exit(failed.isEmpty() ? 0 : 1);
    }

    /** Gives the lessons that failed. */
    static List<String> run(Console process) throws IOException, InterruptedException {
        Path folder = process.workingFolder();
        Files.writeString(folder.resolve("a.json"), JSON);
        Files.writeString(folder.resolve("b.csv"), CSV);
        try (OutputStream log = new GZIPOutputStream(Files.newOutputStream(folder.resolve("d.log.gz")))) {
            log.write(("#Fields: date c-ip\n" + "2024-01-31 10.0.0.1\n".repeat(LOG_LINES)).getBytes(UTF_8));
        }

        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", Training::sendCsv);
        server.start();
        try {
            String url = "http://localhost:" + server.getAddress().getPort() + "/b.csv";
            List<String> failed = new ArrayList<>();
            for (String lesson : LESSONS.replace("URL", url).split("\n")) {
                Console terminal = new Console(
                        new ByteArrayInputStream(CSV.getBytes(UTF_8)),
                        OutputStream.nullOutputStream(),
                        process.err(),
                        Map.of(),
                        folder,
                        new Console.Terminals(false, true, true, Console.Terminals.NONE.width()));
                if (EnginePreloader.run(List.of(lesson.split("  ")), terminal) != 0) {
                    failed.add(lesson);
                }
            }
            return failed;
        } finally {
            server.stop(0);
        }
    }

    private static void sendCsv(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, CSV.length());
            exchange.getResponseBody().write(CSV.getBytes(UTF_8));
        }
    }
}
