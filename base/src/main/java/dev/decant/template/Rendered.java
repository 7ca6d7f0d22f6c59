package dev.decant.template;

/**
 * A template with its values filled in.
 *
 * @param text what to use, which may hold secrets
 * @param name what to show and store: the same without secrets, so it stays as it is when a key is rotated
 */
public record Rendered(String text, String name) {
    @Override
    public String toString() {
        return name;
    }
}
