package dev.decant.shell;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a user types on the process's terminal. It is a plugin, so that no other command loads its library. */
public interface LineEditor extends Closeable {
    /** The plugin's entrance. */
    interface Provider {
        /** With no file, the history lasts as long as the editor. */
        LineEditor open(Language language, @Nullable Path history) throws IOException;
    }

    /** What the editor needs to know about the text. */
    interface Language {
        /** Whether Enter ends it, rather than start another line. */
        boolean isComplete(String text);

        /** The words that could stand at a position, where one has been begun. */
        List<String> completions(String text, int wordStart, String begun);
    }

    /** Gives the next text, which is empty after Ctrl-C, or null after Ctrl-D. */
    @Nullable
    String read(String prompt, String continuation);

    /** Sets what Ctrl-C does while no text is being read. It runs on another thread. */
    void onInterrupt(Runnable action);

    /** The terminal's columns now, or 0 if it does not tell. */
    int width();
}
