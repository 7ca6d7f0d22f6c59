package dev.decant.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that a user probably meant. */
public final class Spelling {
    private Spelling() {}

    /** Returns the known word nearest to the written one, if a slip of the keys explains the difference. */
    public static Optional<String> closest(String written, Collection<String> known) {
        int tolerance = Math.max(1, Math.min(3, written.length() / 3));
        return known.stream()
                .filter(word -> Math.abs(word.length() - written.length()) <= tolerance)
                .filter(word -> distance(written, word) <= tolerance)
                .min(Comparator.comparingInt(word -> distance(written, word)));
    }

    /** Counts letters added, dropped, replaced or swapped, whatever their case. */
    private static int distance(String first, String second) {
        char[] left = first.toLowerCase(Locale.ROOT).toCharArray();
        char[] right = second.toLowerCase(Locale.ROOT).toCharArray();
        int[][] edits = new int[left.length + 1][right.length + 1];
        for (int row = 0; row <= left.length; row++) {
            for (int column = 0; column <= right.length; column++) {
                if (row == 0 || column == 0) {
                    edits[row][column] = row + column;
                    continue;
                }
                int replaced = edits[row - 1][column - 1] + (left[row - 1] == right[column - 1] ? 0 : 1);
                int fewest = Math.min(replaced, Math.min(edits[row - 1][column], edits[row][column - 1]) + 1);
                if (row > 1 && column > 1 && left[row - 1] == right[column - 2] && left[row - 2] == right[column - 1]) {
                    fewest = Math.min(fewest, edits[row - 2][column - 2] + 1);
                }
                edits[row][column] = fewest;
            }
        }
        return edits[left.length][right.length];
    }
}
