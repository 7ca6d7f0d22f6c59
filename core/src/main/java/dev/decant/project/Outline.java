package dev.decant.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.error.Place;
import dev.decant.options.TemplateOptions;
import dev.decant.report.Secrets;
import dev.decant.template.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A project read without its environment, for commands that write files about it: they need no secret, and can leak
 * none. Its tables are not for loading.
 *
 * @param standIn the value of every {@code ${env.NAME}}; it occurs nowhere in the project file
 */
public record Outline(Project project, String standIn) {
    private static final Pattern SECRET = Pattern.compile("\\benv\\.(\\w+)");

    /** A number is at home anywhere in an address, even as its port. */
    private static final int FIRST_STAND_IN = 60_917;

    public static boolean existsIn(Path folder) {
        return Files.exists(folder.resolve(Project.FILE));
    }

    public static Outline read(Path folder, TemplateOptions flags) throws IOException, InvalidProject {
        String text = existsIn(folder) ? Files.readString(folder.resolve(Project.FILE), ISO_8859_1) + flags.vars : "";
        int number = FIRST_STAND_IN;
        while (text.contains(Integer.toString(number))) {
            number++;
        }
        String standIn = Integer.toString(number);
        Map<String, String> environment = new HashMap<>();
        SECRET.matcher(text).results().forEach(match -> environment.put(match.group(1), standIn));
        return new Outline(Project.read(folder, flags, environment, new Secrets()), standIn);
    }

    /** Whether a part of the text came from the environment. */
    public boolean isUnknown(String text) {
        return text.contains(standIn);
    }

    /** All tables, each after what it reads. */
    public List<Table> tables() {
        return project.tables();
    }

    public Path folder() {
        return project.folder();
    }

    public Variables variables() {
        return project.variables();
    }

    /** The names of the environment variables that the file's placeholders use. */
    public Set<String> environmentNames() {
        return project.environmentNames();
    }

    /** Where a {@code notify} entry of this channel has an address without placeholders, if one has. */
    public Optional<Place> writtenAddress(String channel) {
        return project.recipients().stream()
                .filter(recipient -> recipient.channel().key().equals(channel))
                .filter(recipient -> recipient.address().names().isEmpty())
                .map(Recipient::place)
                .findFirst();
    }

    /** The keys of the {@code notify} entries, such as {@code sms}. */
    public List<String> channels() {
        return project.recipients().stream()
                .map(recipient -> recipient.channel().key())
                .toList();
    }
}
