package org.cloister.team.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What came of merging a team's log (R11).
 *
 * @param branches how many were merged; 1 if all that was left was to finish an earlier merge
 * @param restored the additions that a merge had taken out, and that were made again
 * @param waiting those that were left for the auditor instead, in a two-person team
 * @param dropped those that a removal or a deletion on another branch beat
 * @param reenrolled whose devices were enrolled again, under the approval that they had
 * @param voided whose devices a reset or a removal on another branch voided. They must join again
 * @param namesakes the groups that have the name of another, as they are called for as long as that lasts
 * @param unfinished why additions and enrolments could not all be made again yet, if so
 */
public record Merge(
        int branches,
        List<Addition> restored,
        List<Addition> waiting,
        List<Addition> dropped,
        List<Address> reenrolled,
        List<Address> voided,
        List<String> namesakes,
        Grants grants,
        @Nullable String unfinished) {

    /** People, sorted, and the group that they were added to. */
    public record Addition(String group, List<Address> people) {}

    /**
     * The grants that a merge had taken out.
     *
     * @param restored those that were made again
     * @param waiting those that were left for the auditor instead, whose key this profile lacks
     * @param dropped who lost one for good, to a withdrawal on another branch
     */
    public record Grants(List<GrantChange> restored, List<GrantChange> waiting, List<Address> dropped) {}

    /** False if all that it tells is that people still wait for the auditor, as they did before. */
    public boolean isNews() {
        return branches > 1
                || !restored.isEmpty()
                || !reenrolled.isEmpty()
                || !grants.restored().isEmpty()
                || unfinished != null;
    }

    /** A sentence for each thing that happened; none if nothing did. */
    public List<String> sentences() {
        List<String> told = new ArrayList<>();
        if (branches > 1) {
            told.add("Merged " + branches + " branches of the team's log. Every removal stands.");
        }
        restored.forEach(each -> told.add("Added to " + each.group() + " again: " + some(each.people()) + "."));
        if (!reenrolled.isEmpty()) {
            told.add("Enrolled again: " + some(reenrolled) + ".");
        }
        waiting.forEach(each ->
                told.add("Out of " + each.group() + " until the auditor adds them again: " + all(each.people()) + "."));
        dropped.forEach(each -> told.add("Dropped from " + each.group()
                + ", since another branch removed them or deleted the group: " + all(each.people()) + "."));
        grants.restored().forEach(each -> told.add("Granted to " + each.address() + " again: " + each.given() + "."));
        grants.waiting()
                .forEach(each -> told.add(
                        "Taken from " + each.address() + " until the auditor grants it again: " + each.given() + "."));
        if (!grants.dropped().isEmpty()) {
            told.add("Grants dropped, since another branch took something from the same people: "
                    + all(grants.dropped()) + ".");
        }
        if (!voided.isEmpty()) {
            told.add("Devices voided, since another branch reset or removed their owners, who must join again: "
                    + all(voided) + ".");
        }
        if (!namesakes.isEmpty()) {
            told.add("Groups that share a name are called " + String.join(", ", namesakes)
                    + " until all but one of them is deleted.");
        }
        if (unfinished != null) {
            told.add("What was added on only one branch is out until `cloister team check --repair` can make it again. "
                    + unfinished);
        }
        return told;
    }

    private static String some(List<Address> people) {
        return people.size() <= 5 ? all(people) : all(people.subList(0, 4)) + " and " + (people.size() - 4) + " more";
    }

    private static String all(List<Address> people) {
        return people.stream().map(Address::text).collect(Collectors.joining(", "));
    }
}
