package dev.decant.cli.terraform;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.SourceOptions;
import dev.decant.project.Outline;
import dev.decant.project.Table;
import dev.decant.report.UrlPasswords;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps credentials out of the image, which holds the project file and goes to a registry. */
final class WrittenSecrets {
    private WrittenSecrets() {}

    static void refuse(Outline outline) {
        for (Table table : outline.tables()) {
            SourceOptions source = table.options().source;
            if (Stream.concat(source.from.stream(), table.options().commit.to.stream())
                    .flatMap(WrittenSecrets::credentialsIn)
                    .anyMatch(value -> isWrittenOut(value, outline))) {
                throw refusal(table.place(), "a credential in an address of " + table.name());
            }
            for (Map<String, String> pairs : List.of(source.params, source.headers, source.oauth)) {
                pairs.forEach((name, value) -> {
                    if (isWrittenOut(value, outline) && suggestsCredential(name)) {
                        throw refusal(table.place(), "the " + name + " of " + table.name());
                    }
                });
            }
        }
        outline.writtenAddress("slack").ifPresent(place -> {
            throw refusal(place, "the URL of Slack");
        });
    }

    private static Stream<String> credentialsIn(String address) {
        return Stream.concat(UrlPasswords.in(address).stream(), UrlPasswords.keysIn(address).stream());
    }

    /** OAuth's client id is public. */
    private static boolean suggestsCredential(String name) {
        return name.equalsIgnoreCase("cookie")
                || (!name.equals("client-id")
                        && !UrlPasswords.keysIn("?" + name + "=value").isEmpty());
    }

    private static boolean isWrittenOut(String value, Outline outline) {
        return !value.isEmpty() && !value.contains("${") && !outline.isUnknown(value);
    }

    private static DecantException refusal(Place place, String what) {
        return DecantException.usage(
                place,
                what + " is written out, and would go into the image",
                "write ${env.NAME} in its place; or, if it is no secret, give it in vars");
    }
}
