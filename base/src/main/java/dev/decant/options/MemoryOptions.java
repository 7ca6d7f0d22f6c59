package dev.decant.options;

import dev.decant.error.DecantException;
import dev.decant.memory.MemoryBound;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The bound on the whole process: a flag of every command, and a key at the top of the project file. */
public final class MemoryOptions {
    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Converter.class,
            description = "The most memory for the whole process, such as 512MB or 4GB."
                    + " Default: the container's limit, or the machine's memory.")
    public @Nullable MemoryBound bound;

    static final class Converter implements ITypeConverter<MemoryBound> {
        @Override
        public MemoryBound convert(String text) {
            Matcher size =
                    Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?([kmgt])i?b?").matcher(text.toLowerCase(Locale.ROOT));
            if (!size.matches()) {
                throw DecantException.usage(
                        "'" + text + "' is not an amount of memory", "write it with its unit, as in 512MB or 1.5GB");
            }
            long bytes = (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * ("kmgt".indexOf(size.group(2)) + 1));
            if (bytes < MemoryBound.SMALLEST) {
                throw DecantException.usage(
                        text + " is too little memory for Java and DuckDB to work in",
                        "allow " + MemoryBound.SMALLEST / MemoryBound.MIB + "MB at the least; 512MB suits large loads");
            }
            return new MemoryBound(bytes);
        }
    }
}
