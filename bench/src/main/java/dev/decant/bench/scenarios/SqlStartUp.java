package dev.decant.bench.scenarios;

import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.duckdb.DuckDBDriver;

/** The peer is the least Java program that asks DuckDB's jar, as it is published. Each timed run is five starts. */
final class SqlStartUp implements Scenario {
    private static final String PROGRAM = """
            class One {
                public static void main(String[] arguments) throws Exception {
                    var result = java.sql.DriverManager.getConnection("jdbc:duckdb:").createStatement().executeQuery("SELECT 1");
                    result.next();
                    System.out.println(result.getMetaData().getColumnLabel(1));
                    System.out.println(result.getInt(1));
                }
            }
            """;

    @Override
    public String name() {
        return "sql-start-up";
    }

    @Override
    public String summary() {
        return "five runs of decant sql 'SELECT 1', against a minimal Java program on DuckDB's jar";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path program = bench.newFolder();
        Files.writeString(program.resolve("One.java"), PROGRAM);
        bench.run(Contender.of("javac", "javac One.java"), program);
        Path jar = Path.of(URI.create(DuckDBDriver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        bench.compare(
                Contender.of("decant sql", "for run in {1..5}; do decant sql 'SELECT 1'; done"),
                Contender.of("minimal Java program", "for run in {1..5}; do java -cp \"$CLASSES\" One; done")
                        .with("CLASSES", program + ":" + jar));
    }
}
