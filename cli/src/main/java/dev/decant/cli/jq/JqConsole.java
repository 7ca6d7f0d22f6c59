package dev.decant.cli.jq;

import dev.decant.error.DecantException;
import dev.decant.source.SourceContext;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What {@code decant jq} shares with the other commands. */
public interface JqConsole {
    InputStream in();

    OutputStream out();

    PrintStream err();

    Map<String, String> environment();

    Path workingFolder();

    boolean readsTerminal();

    boolean writesTerminal();

    /** Prints an error, after which the command may go on. */
    void report(DecantException error);

    /** Sets the annotated fields of an object from flags. */
    void bindOptions(Object options, List<String> flags);

    /** The context for fetching and unpacking inputs, given what is left of standard input. */
    SourceContext sources(InputStream stdin);
}
