package dev.decant.options;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Options of the decode stage: how bytes become text. */
public final class DecodeOptions {
    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            converter = EncodingConverter.class,
            description = "The text's encoding, such as iso-8859-1 or windows-1252. A byte order mark overrides it."
                    + " Default: utf-8.")
    public Charset encoding = StandardCharsets.UTF_8;

    /** Also takes the spellings of other tools, such as {@code latin-1} and {@code utf_16}. */
    static final class EncodingConverter implements ITypeConverter<Charset> {
        @Override
        public Charset convert(String name) {
            if (name.matches("\\p{Alnum}[\\w.:+-]*")) {
                for (String spelling : List.of(name, name.replace('_', '-'), name.replaceAll("[-_]|sig$", ""))) {
                    if (Charset.isSupported(spelling)) {
                        return Charset.forName(spelling);
                    }
                }
            }
            throw new TypeConversionException(
                    "'" + name + "' is not an encoding; common ones are utf-8, iso-8859-1, windows-1252 and utf-16le");
        }
    }
}
