package dev.decant.cli;

import dev.decant.cli.jq.JqConsole;
import dev.decant.cli.jq.JqInvocation;
import dev.decant.error.DecantException;
import dev.decant.source.SourceContext;
import dev.decant.template.Variables;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** Connects {@code decant jq} to the process. */
final class JqCommand implements JqConsole {
    private final Console console;
    private final TerminalReporter reporter;

    private JqCommand(Console console, TerminalReporter reporter) {
        this.console = console;
        this.reporter = reporter;
    }

    static int run(List<String> words, Console console, TerminalReporter reporter) throws IOException {
        // Messages go straight to standard error, as jq's do, and a progress bar would be drawn over them.
        reporter.endProgress();
        return JqInvocation.run(words, new JqCommand(console, reporter));
    }

    @Override
    public InputStream in() {
        return console.in();
    }

    @Override
    public OutputStream out() {
        return console.out();
    }

    @Override
    public PrintStream err() {
        return console.err();
    }

    @Override
    public Map<String, String> environment() {
        return console.environment();
    }

    @Override
    public Path workingFolder() {
        return console.workingFolder();
    }

    @Override
    public boolean readsTerminal() {
        return console.terminals().in();
    }

    @Override
    public boolean writesTerminal() {
        return console.terminals().out();
    }

    @Override
    public void report(DecantException error) {
        reporter.error(error);
    }

    @Override
    public void bindOptions(Object options, List<String> flags) {
        Arguments.bindOptions(options, flags);
    }

    @Override
    public SourceContext sources(InputStream stdin) {
        Variables variables = new Variables(Map.of(), environment(), LocalDate.now(ZoneOffset.UTC), reporter.secrets());
        return SourceContext.reading(
                SourceContext.Use.STREAM, workingFolder(), variables, environment(), stdin, reporter);
    }
}
