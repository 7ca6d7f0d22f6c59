package dev.decant.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.json.JsonArray;
import dev.decant.json.JsonObject;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Streams the elements at {@code .a.b[]}, which must be those of the document when it is read whole. */
public final class DocumentFuzzer {
    private static final List<String> PATH = List.of("a", "b");
    /** An array is streamed from a MiB on. Blanks make it that long at little cost. */
    private static final int LARGE = 1 << 20;

    private DocumentFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        String text = new String(data, ISO_8859_1);
        // The text after the first @ comes to lie around the end of the first chunk.
        String blanks = " ".repeat(LARGE - data.length % 61);
        Trial trial = new Trial(("0" + text.replaceFirst("@", blanks)).getBytes(ISO_8859_1), ReadOptions.Format.JSON);
        Trial.Reading whole = trial.read(Integer.MAX_VALUE);
        trial.elementsPath = PATH;
        Trial.Reading streamed = trial.read(Integer.MAX_VALUE);
        // A key that comes twice is compared with the emptied array.
        if (text.indexOf("\"a\"") == text.lastIndexOf("\"a\"") && text.indexOf("\"b\"") == text.lastIndexOf("\"b\"")) {
            Trial.agree("being well-formed", whole.isClean(), streamed.isClean());
        }
        if (whole.isClean() && streamed.isClean()) {
            Trial.agree("the elements", elements(whole), elements(streamed));
        }
    }

    private static List<String> elements(Trial.Reading reading) {
        List<String> elements = new ArrayList<>();
        for (Trial.Row row : reading.rows()) {
            Value value = row.value();
            for (String key : PATH) {
                value = value instanceof JsonObject object ? object.get(key) : null;
            }
            if (value instanceof JsonArray array) {
                for (Value element : array.toArray()) {
                    elements.add(element.toJson());
                }
            }
        }
        return elements;
    }
}
