package dev.decant.cli.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.zip.CRC32;

/** Puts users' text into HCL. */
final class Hcl {
    private static final int LONGEST_NAME = 24;

    private Hcl() {}

    /** A string in which nothing is interpolated. */
    static String string(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            boolean opensTemplate = (next == '$' || next == '%') && text.startsWith("{", index + 1);
            if (next == '"' || next == '\\') {
                quoted.append('\\').append(next);
            } else if (opensTemplate || Character.isISOControl(next)) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                quoted.append(next);
            }
        }
        return quoted.append('"').toString();
    }

    static String list(Collection<String> texts) {
        return texts.stream().map(Hcl::string).collect(joining(", ", "[", "]"));
    }

    /** A name that suits both Terraform and Google. Where something had to be left out, a checksum tells texts apart. */
    static String name(String text) {
        if (text.length() <= LONGEST_NAME && text.matches("[a-z]([a-z0-9_]*[a-z0-9])?")) {
            return text.replace('_', '-');
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^a-z0-9]+", "-")
                .replaceFirst("^[^a-z]+", "");
        CRC32 checksum = new CRC32();
        checksum.update(text.getBytes(UTF_8));
        return (plain.isEmpty() ? "x" : plain.substring(0, Math.min(plain.length(), LONGEST_NAME))) + "-"
                + HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
