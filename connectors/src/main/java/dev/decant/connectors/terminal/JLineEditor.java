package dev.decant.connectors.terminal;

import dev.decant.shell.LineEditor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** A {@link LineEditor} with the keys of Emacs and readline. */
public final class JLineEditor implements LineEditor {
    private final Terminal terminal;
    private final LineReader reader;

    /** Listed in {@code META-INF/services}. */
    public static final class Plugin implements LineEditor.Provider {
        @Override
        public LineEditor open(Language language, @Nullable Path history) throws IOException {
            return new JLineEditor(language, history);
        }
    }

    private JLineEditor(Language language, @Nullable Path history) throws IOException {
        terminal = TerminalBuilder.builder()
                .system(true)
                .classLoader(JLineEditor.class.getClassLoader())
                .encoding(StandardCharsets.UTF_8)
                // To ask the terminal would swallow what is typed meanwhile.
                .graphemeCluster(false)
                .build();
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new WordParser(language))
                .completer((unused, line, candidates) -> language.completions(
                                line.line(), line.cursor() - line.wordCursor(), line.word())
                        .forEach(word -> candidates.add(new Candidate(word, word, null, null, null, null, false))))
                // In SQL, ! and \ mean nothing to the editor.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
                .option(LineReader.Option.INSERT_TAB, true);
        reader = (history == null ? builder : builder.variable(LineReader.HISTORY_FILE, history)).build();
    }

    @Override
    public @Nullable String read(String prompt, String continuation) {
        reader.setVariable(LineReader.SECONDARY_PROMPT_PATTERN, continuation);
        try {
            return reader.readLine(prompt);
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException e) {
            return null;
        }
    }

    @Override
    public void onInterrupt(Runnable action) {
        terminal.handle(Terminal.Signal.INT, signal -> action.run());
    }

    @Override
    public int width() {
        return terminal.getSize().getColumns();
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }

    /** JLine's own parser would split and escape words as a Unix shell does. */
    private record WordParser(Language language) implements Parser {
        @Override
        public ParsedLine parse(String line, int cursor, ParseContext context) {
            if (context == ParseContext.ACCEPT_LINE && !language.isComplete(line)) {
                throw new EOFError(-1, -1, "the statement goes on");
            }
            int start = Math.min(cursor, line.length());
            int end = start;
            while (start > 0 && isInName(line.charAt(start - 1))) {
                start--;
            }
            return new Word(line, end, line.substring(start, end));
        }

        @Override
        public boolean isEscapeChar(char character) {
            return false;
        }

        private static boolean isInName(char character) {
            return Character.isLetterOrDigit(character) || "_.\"".indexOf(character) >= 0;
        }
    }

    /** The part of a name that stands before the cursor. */
    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
