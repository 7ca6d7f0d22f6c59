package dev.decant.cli.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.scratch.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A throwaway server on a free loopback port, which the tests of one process share. */
public final class TestMariadb {
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static int port;

    public final String database = "db" + DATABASES.incrementAndGet();

    /** Makes a database that the user {@code etl} may only read. */
    public TestMariadb() {
        run("", "CREATE DATABASE " + database + " CHARACTER SET utf8mb4; GRANT SELECT ON " + database + ".* TO etl");
    }

    public static synchronized int port() {
        if (port == 0) {
            try {
                port = start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return port;
    }

    public String address(int atPort) {
        return "mysql://etl@127.0.0.1:" + atPort + "/" + database;
    }

    /** As the owner. */
    public Connection connect() throws SQLException {
        return connect(database);
    }

    private static Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:mariadb://127.0.0.1:" + port() + "/" + database + "?allowMultiQueries=true",
                "owner",
                TestPostgres.PASSWORD);
    }

    private static void run(String database, String sql) {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int start() throws IOException {
        Path install = Programs.require("mariadb-install-db");
        // Debian keeps the server off a user's path.
        Path program = Files.exists(Path.of("/usr/sbin/mariadbd"))
                ? Path.of("/usr/sbin/mariadbd")
                : Programs.require("mariadbd");
        Path home = Files.createTempDirectory("decant-mariadb");
        Files.writeString(home.resolve("users.sql"), """
                DELETE FROM mysql.global_priv WHERE user = '';
                FLUSH PRIVILEGES;
                CREATE USER etl IDENTIFIED BY '%1$s';
                GRANT ALL ON *.* TO owner IDENTIFIED BY '%1$s' WITH GRANT OPTION;
                """.formatted(TestPostgres.PASSWORD));
        List<String> common = List.of(
                "--no-defaults",
                "--datadir=" + home.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--innodb-log-file-size=8M",
                "--innodb-flush-log-at-trx-commit=0",
                "--skip-name-resolve");
        assertThat(launch(install, common, List.of("--skip-test-db"), home)
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
        int free = Loopback.freePort();
        Process server = launch(
                program,
                common,
                List.of(
                        "--bind-address=127.0.0.1",
                        "--port=" + free,
                        "--socket=" + home.resolve("socket"),
                        "--default-time-zone=+09:00",
                        "--sql-mode=",
                        "--init-file=" + home.resolve("users.sql")),
                home);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.destroyForcibly().onExit().join();
            Scratch.delete(home);
        }));
        while (!Files.readString(home.resolve("log")).contains("ready for connections")) {
            assertThat(server.isAlive())
                    .as(Files.readString(home.resolve("log")))
                    .isTrue();
            LockSupport.parkNanos(20_000_000);
        }
        return free;
    }

    private static Process launch(Path program, List<String> common, List<String> own, Path home) throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(common);
        command.addAll(own);
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile())
                .start();
    }
}
