package dev.decant.cli;

import dev.decant.cli.terminal.Console;
import dev.decant.cli.terminal.StandardOutput;
import dev.decant.cli.terminal.TerminalReporter;
import dev.decant.disk.Disk;
import dev.decant.duckdb.Cancellation;
import dev.decant.error.DecantException;
import dev.decant.error.Failures;
import dev.decant.error.Place;
import dev.decant.options.EngineOptions;
import dev.decant.plugin.Plugins;
import dev.decant.query.Completions;
import dev.decant.query.Query;
import dev.decant.query.QuerySession;
import dev.decant.query.Statements;
import dev.decant.shell.LineEditor;
import dev.decant.warehouse.Snapshot;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code decant sql} with no query: reads statements on a terminal, and answers each. */
final class SqlShell implements LineEditor.Language {
    private static final Pattern EXIT = Pattern.compile("(?i)\\s*(\\.?(exit|quit)|\\\\q)\\s*;?\\s*");

    /** Other shells' commands need no semicolon, and whoever types one is looking for the way around. */
    private static final Pattern HELP = Pattern.compile("(?i)\\s*(help\\s*;?|\\?|[.\\\\][a-z?].*)\\s*");

    private static final String KEYS = """
            A statement ends with ; and may span lines.
              SHOW ALL TABLES;   lists the tables
              DESCRIBE name;     lists the columns of one
              Tab                completes a table or a column
              Up, Ctrl-R         find an earlier statement
              Ctrl-C             stops the query, or clears the line
              Ctrl-D, exit       leave
            """;

    private final SqlCommand command;
    private final Path project;
    private final Console console;
    private final QuerySession session;
    private volatile Cancellation running = new Cancellation();

    private SqlShell(SqlCommand command, Path project, Console console, QuerySession session) {
        this.command = command;
        this.project = project;
        this.console = console;
        this.session = session;
    }

    static void run(SqlCommand command, Path project, Map<String, String> variables, Console console)
            throws IOException {
        try (QuerySession session = new QuerySession(console.workingFolder(), variables, console.environment())) {
            SqlShell shell = new SqlShell(command, project, console, session);
            try (LineEditor editor =
                    Plugins.of(LineEditor.Provider.class).iterator().next().open(shell, historyFile(console))) {
                shell.converse(editor);
            }
        }
    }

    @Override
    public boolean isComplete(String text) {
        return EXIT.matcher(text).matches() || HELP.matcher(text).matches() || Statements.isComplete(text);
    }

    @Override
    public List<String> completions(String text, int wordStart, String begun) {
        try (Snapshot snapshot = Warehouse.at(project).snapshot()) {
            return new Completions(snapshot.tables(), session.reservedWords()).at(text, wordStart, begun);
        } catch (IOException | DecantException leftToTheQuery) {
            return List.of();
        }
    }

    private void converse(LineEditor editor) {
        editor.onInterrupt(() -> running.cancel());
        console.err().println("End a query with ; or type help. Ctrl-D leaves.");
        while (true) {
            String text = editor.read("sql> ", "...> ");
            if (text == null || EXIT.matcher(text).matches()) {
                return;
            }
            if (HELP.matcher(text).matches()) {
                console.err().print(KEYS);
            } else {
                answerAll(text, console.withWidth(editor.width()));
            }
        }
    }

    /** A statement that fails or is stopped takes those after it along, which may depend on it. */
    private void answerAll(String text, Console screen) {
        running = new Cancellation();
        EngineOptions engine = command.query.engine;
        // Other dialects have other quotes, and other engines keep nothing from one query to the next.
        boolean isPlain = engine.isLocal() && !engine.isGoogleSql();
        List<String> statements = Statements.split(text);
        for (String statement : isPlain || statements.isEmpty() ? statements : List.of(text)) {
            TerminalReporter reporter = new TerminalReporter(screen);
            Console out = screen.withOut(new StandardOutput(screen, reporter));
            try {
                running.run(() -> answer(statement, isPlain && Statements.isSetUp(statement), out, reporter));
            } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError failure) {
                if (running.isCancelled()) {
                    reporter.summary("\nStopped");
                } else {
                    reporter.error(Failures.explain(failure));
                    reporter.trace(failure);
                }
                return;
            } finally {
                reporter.endProgress();
            }
        }
    }

    private long answer(String statement, boolean isSetUp, Console screen, TerminalReporter reporter)
            throws IOException {
        Query query = Query.parse(isSetUp ? statement + "; SELECT 0" : statement, Place.NOWHERE, command.query.engine);
        Warehouse warehouse = command.query.warehouseFor(query, project, reporter);
        try {
            return isSetUp
                    ? session.read(query, warehouse, reporter, (duck, rows) -> 0L)
                    : command.write(
                            query, screen, reporter, writer -> session.read(query, warehouse, reporter, writer));
        } catch (DecantException error) {
            throw QueryHints.explain(query, error);
        }
    }

    /** Queries hold users' data, so only the user may read it. Null if there is nowhere to keep it. */
    private static @Nullable Path historyFile(Console console) {
        Map<String, String> environment = console.environment();
        String state = environment.getOrDefault("XDG_STATE_HOME", "");
        Path parent = state.isEmpty()
                ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".local", "state")
                : Path.of(state);
        try {
            Path folder = Files.createDirectories(parent).resolve("decant");
            return (Files.isDirectory(folder) ? folder : Disk.createPrivateFolder(folder)).resolve("sql_history");
        } catch (IOException readOnlyHome) {
            return null;
        }
    }
}
