package dev.decant.options;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the size of something that must fit one array: {@code 4096}, {@code 512k}, {@code 200MiB}. */
public final class ByteSizeConverter implements ITypeConverter<Integer> {
    private static final long LARGEST = 1L << 30;

    @Override
    public Integer convert(String text) {
        Matcher size = Pattern.compile("(\\d{1,10}) ?(?:([kmg])(?:i?b)?|b)?").matcher(text.toLowerCase(Locale.ROOT));
        if (size.matches()) {
            int shift = size.group(2) == null ? 0 : 10 * ("kmg".indexOf(size.group(2)) + 1);
            long count = Long.parseLong(size.group(1));
            if (count > 0 && count <= LARGEST >> shift) {
                return (int) (count << shift);
            }
        }
        throw new TypeConversionException("'" + text + "' is not a size of up to 1GiB, such as 200MiB");
    }
}
