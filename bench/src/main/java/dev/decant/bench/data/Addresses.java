package dev.decant.bench.data;

import java.util.List;
import java.util.SplittableRandom;

/** Invented street addresses, as many as a city centre has. One street in fifty has a letter outside ASCII. */
final class Addresses {
    static final int STREETS = 1_500;

    private static final List<String> KINDS = List.of("CALLE", "CALLE", "CALLE", "CALLE", "PLAZA", "PASEO", "AVDA");
    private static final List<String> TITLES =
            List.of("", "", "", "SAN ", "SANTA ", "DOCTOR ", "GENERAL ", "CONDE DE ");
    private static final List<String> SYLLABLES = List.of(
            "AL", "BER", "CA", "DO", "ES", "FER", "GO", "HUER", "JO", "LA", "MAR", "NAN", "OR", "PE", "QUE", "RI",
            "SAL", "TO", "VE", "ZA", "TIN", "LLO", "CAS", "MON");

    private final String[] streets = new String[STREETS];

    Addresses(SplittableRandom random) {
        for (int index = 0; index < STREETS; index++) {
            StringBuilder street =
                    new StringBuilder().append(28001 + random.nextInt(46)).append(",ES,Madrid,Madrid,");
            street.append(pick(KINDS, random)).append(' ').append(pick(TITLES, random));
            for (int syllables = random.nextInt(3, 6); syllables > 0; syllables--) {
                street.append(pick(SYLLABLES, random));
            }
            streets[index] = street.append(index % 50 == 0 ? "ÑA" : "").toString();
        }
    }

    void append(StringBuilder line, int street, SplittableRandom random) {
        line.append(streets[street]);
        if (random.nextInt(100) < 85) {
            line.append(' ').append(1 + (int) (random.nextExponential() * 18));
        }
        line.append(",Madrid");
    }

    private static String pick(List<String> words, SplittableRandom random) {
        return words.get(random.nextInt(words.size()));
    }
}
