package dev.decant.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.duckdb.Sql;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** A throwaway server on a free loopback port, which the tests of one process share. */
public final class TestPostgres {
    public static final String PASSWORD = "s3cr@t/+pw";

    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static int port;

    public final String database = "db" + DATABASES.incrementAndGet();

    /** Makes a database that belongs to the user {@code etl}, who is no superuser. */
    public TestPostgres() {
        as("postgres", "postgres", "CREATE DATABASE " + database + " OWNER etl");
    }

    public static synchronized int port() {
        if (port == 0) {
            try {
                port = start(false);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            as(
                    "postgres",
                    "postgres",
                    "CREATE USER etl PASSWORD '%1$s'; CREATE USER guest PASSWORD '%1$s'".formatted(PASSWORD));
        }
        return port;
    }

    /** Starts a further server, which speaks TLS with {@link TestCertificate} and has only the user postgres. */
    public static int startSecure() throws IOException {
        return start(true);
    }

    public String address(int atPort) {
        return "postgresql://etl@127.0.0.1:" + atPort + "/" + database;
    }

    public Connection connect() throws SQLException {
        return connect("etl", database);
    }

    /** Runs SQL as {@code etl}, and gives the first column of the result. */
    public List<String> sql(String sql) {
        return as("etl", database, sql);
    }

    public void export(String table, Path csv) throws IOException {
        try (Connection connection = connect("etl", database);
                Statement statement = connection.createStatement();
                OutputStream out = Files.newOutputStream(csv)) {
            statement.execute("SET TimeZone = 'UTC'");
            // The first column keeps a row of one null from being an empty line.
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut(
                            "COPY (SELECT 0 AS _, * FROM " + Sql.name(table) + ") TO STDOUT (FORMAT csv, HEADER)", out);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    private static List<String> as(String user, String database, String sql) {
        try (Connection connection = connect(user, database);
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Connection connect(String user, String database) throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port() + "/" + database, user, PASSWORD);
    }

    private static int start(boolean isSecure) throws IOException {
        Path programs = programs();
        Path home = Files.createTempDirectory("decant-postgres");
        Files.writeString(home.resolve("password"), PASSWORD);
        if (isSecure) {
            Files.writeString(home.resolve("certificate"), TestCertificate.get().certificate());
            Files.writeString(home.resolve("key"), TestCertificate.get().key());
            run(home, "chmod", "600", "key");
        }
        if (IS_ROOT) {
            run(home, "chown", "-R", "nobody", ".");
        }
        int free = Loopback.freePort();
        String tls = isSecure ? " -c ssl=on -c ssl_cert_file=../certificate -c ssl_key_file=../key" : "";
        serve(
                home,
                programs + "/initdb -D data -U postgres -A md5 --pwfile password -E UTF8 --no-locale --no-sync"
                        + (isSecure ? " -A scram-sha-256" : ""));
        serve(home, programs + "/pg_ctl -D data -l log -w start -o '-h 127.0.0.1 -k \"\" -F -p " + free + tls + "'");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            serve(home, programs + "/pg_ctl -D data -m immediate stop");
            run(home, "rm", "-r", home.toString());
        }));
        return free;
    }

    /** Debian keeps the server's programs off the path. */
    private static Path programs() {
        File[] versions = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.of(versions)
                .map(version -> version.toPath().resolve("bin"))
                .filter(bin -> Files.exists(bin.resolve("initdb")))
                .findFirst()
                .orElseGet(() -> Programs.require("initdb").getParent());
    }

    /** PostgreSQL refuses to run as root. */
    private static void serve(Path home, String script) {
        run(home, "sh", "-c", (IS_ROOT ? "setpriv --reuid nobody --regid nogroup --clear-groups " : "") + script);
    }

    private static void run(Path home, String... command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue()).as(output).isZero();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
