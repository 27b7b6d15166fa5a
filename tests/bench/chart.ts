import { headingOf, inSeconds, runsOf, whole } from "./results";
import type { Comparison } from "./side-by-side";

const [WIDTH, MARGIN, BAR_LEFT, LONGEST_BAR, LINE] = [820, 16, 240, 420, 20];
const COLOURS: Record<string, string> = { Orderly: "#1a6fb5", Terraform: "#a9b0b8" };
const CAPTION = "Shorter is better. Each scenario has its own scale. A black line marks the least time possible.";

/** One group of bars for each comparison, showing what its floor is about. */
export function toSvg(comparisons: Comparison[]): string {
  const shapes: string[] = [];
  let y = MARGIN;
  const write = (x: number, content: string, style = "") =>
    shapes.push(
      `<text x="${x}" y="${y + 14}" ${style}>${content.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`,
    );

  for (const comparison of comparisons) {
    const { metric } = comparison.floor;
    const runs = runsOf(comparison);
    const longest = Math.max(1, ...runs.map((run) => run[metric]));
    const lengthOf = (value: number) => Math.max(1, Math.round((value / longest) * LONGEST_BAR));
    write(MARGIN, headingOf(comparison, comparisons), 'font-weight="bold"');
    for (const run of runs) {
      y += LINE;
      const length = lengthOf(run[metric]);
      write(BAR_LEFT - 8, run.label, 'text-anchor="end"');
      shapes.push(`<rect x="${BAR_LEFT}" y="${y + 2}" width="${length}" height="16" fill="${COLOURS[run.tool]}"/>`);
      if (metric === "seconds" && !run.problem) {
        shapes.push(`<rect x="${BAR_LEFT + lengthOf(comparison.leastSeconds)}" y="${y}" width="1" height="${LINE}"/>`);
      }
      const value = metric === "seconds" ? inSeconds(run.seconds) : `${whole(run.reads)} reads`;
      write(BAR_LEFT + length + 6, run.problem ?? value);
    }
    y += LINE * 1.5;
  }
  write(MARGIN, CAPTION, 'fill="#555"');

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + LINE + MARGIN}" font-family="sans-serif" font-size="13">`,
    "<title>pulumi-aws-orderly beside terraform-provider-aws, against the simulator</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
