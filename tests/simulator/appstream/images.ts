import { page, refuseCombinationIf, refuseIf } from "./input";
import type { Actions, Region } from "./region";

const nameInArn = (arn: string) => arn.slice(arn.lastIndexOf("/") + 1);

function imageArn(region: Region, name: string): string {
  return region.arn(`image/${name}`, region.world.image(name).visibility === "PUBLIC" ? "" : region.account);
}

function checkExists(region: Region, name: string): void {
  refuseIf(region.world.image(name).status === "missing", "ResourceNotFound", `The image ${name} was not found.`);
}

export function checkUsable(region: Region, name: string): void {
  checkExists(region, name);
  const isDeprecated = region.world.image(name).status === "deprecated";
  refuseIf(isDeprecated, "ResourceNotAvailable", `The image ${name} is deprecated and is no longer available.`);
}

/** Both image fields, from whichever one the request holds. */
export function readImage(region: Region, { ImageName, ImageArn }: any) {
  if (ImageName === undefined && ImageArn === undefined) return {};
  const name = ImageName ?? nameInArn(ImageArn);
  refuseCombinationIf(ImageArn && nameInArn(ImageArn) !== name, "ImageName and ImageArn name different images.");
  checkUsable(region, name);
  return { ImageName: name, ImageArn: ImageArn ?? imageArn(region, name) };
}

export const imageActions: Actions = {
  DescribeImages(input, region) {
    const { world } = region;
    refuseCombinationIf(input.Names?.length && input.Arns?.length, "Specify either Names or Arns.");
    const asked: string[] = [...(input.Names ?? []), ...(input.Arns ?? []).map(nameInArn)];
    for (const name of asked) checkExists(region, name);
    const names = (asked.length > 0 ? asked : [...world.images.keys()]).filter((name) => {
      const { status, visibility } = world.image(name);
      return status !== "missing" && (input.Type ?? visibility) === visibility;
    });
    const { items, NextToken } = page(input, new Set(names), String, input.MaxResults || world.options.pageSize);
    const Images = items.map((Name) => ({
      Name,
      Arn: input.Arns?.find((arn: string) => nameInArn(arn) === Name) ?? imageArn(region, Name),
      DisplayName: Name,
      State: "AVAILABLE",
      Visibility: world.image(Name).visibility,
      Platform: world.image(Name).platform,
      ImageBuilderSupported: true,
      Applications: [],
      CreatedTime: new Date("2025-01-01T00:00:00Z"),
    }));
    return { Images, NextToken };
  },
};
