package dev.decant.destination;

import dev.decant.error.Place;
import dev.decant.report.Secrets;
import dev.decant.report.UrlPasswords;
import dev.decant.template.Percent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of inputs in which an earlier Decant left credentials, and what they are called now. */
public final class ExposedNames {
    /** Punctuation at the end belongs to the sentence. */
    private static final Pattern URL_IN_MESSAGE = Pattern.compile("https?://\\S*[^\\s:,;'\")]");

    private ExposedNames() {}

    /** The moves that give a record's inputs today's names; mostly none. */
    public static List<Operation.Rename> renamesIn(Ledger ledger) {
        List<Operation.Rename> renames = new ArrayList<>();
        for (LoadedInput input : ledger.inputs()) {
            Place place = hide(input.place());
            if (!place.equals(input.place())) {
                renames.add(new Operation.Rename(input, place, true));
            }
        }
        return renames;
    }

    /** The record as it is after those moves. */
    public static Ledger hide(Ledger ledger) {
        Map<String, String> stamps = new LinkedHashMap<>();
        ledger.stamps().forEach((name, stamp) -> stamps.put(hide(name), stamp));
        return new Ledger(hide(ledger.inputs()), stamps, ledger.settings(), ledger.inputSchema());
    }

    /** Addresses that differed only in a password come to have one name, which stands for the latest of them. */
    public static List<LoadedInput> hide(List<LoadedInput> inputs) {
        List<LoadedInput> hidden = new ArrayList<>(inputs);
        Set<Place> current = new HashSet<>();
        for (int index = hidden.size() - 1; index >= 0; index--) {
            LoadedInput input = hidden.get(index);
            Place place = hide(input.place());
            boolean isSuperseded = input.current() && !current.add(place);
            if (!place.equals(input.place())) {
                input = withName(input, place);
            }
            hidden.set(index, isSuperseded ? input.superseded() : input);
        }
        return hidden;
    }

    /** A message may hold a credential twice: in an input's name, and where it quotes the server that refused it. */
    static String hideInMessage(String message) {
        if (!message.contains("://")) {
            return message;
        }
        Secrets quoted = new Secrets();
        String renamed = URL_IN_MESSAGE.matcher(message).replaceAll(url -> {
            List<String> exposed = UrlPasswords.keysIn(url.group()).stream()
                    .filter(key -> !key.startsWith(UrlPasswords.HIDDEN))
                    .toList();
            exposed.forEach(key -> quoted.addPassword(Percent.decode(key)));
            return Matcher.quoteReplacement(exposed.isEmpty() ? url.group() : hide(url.group()));
        });
        return quoted.redact(renamed);
    }

    private static LoadedInput withName(LoadedInput input, Place place) {
        Map<String, String> values = new LinkedHashMap<>(input.values());
        values.replaceAll((name, value) -> hide(value));
        return new LoadedInput(
                place,
                values,
                input.hash(),
                input.bytes(),
                input.reading(),
                input.rows(),
                input.rejected(),
                input.run(),
                input.loadedAt(),
                input.standing(),
                input.details());
    }

    private static Place hide(Place place) {
        return new Place(hide(place.input()), place.member(), place.line(), place.column());
    }

    /** Most names have no parameter, and every load asks about all of them. */
    private static String hide(String name) {
        return name.indexOf('?') < 0 && name.indexOf(';') < 0 ? name : UrlPasswords.removeFromUrl(name);
    }
}
