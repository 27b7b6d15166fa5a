import type { Aws } from "../../../../provider/aws";
import { ifUnreadable, organizationOf } from "./organization";
import type { Target } from "./rectangles";
import { intoWaves, type AccountsOfWaves, type Wave } from "./waves";

/** Places the instances that AWS files under another OU than a wave's. A wave that is empty without that needs it. */
export async function accountsOfWaves<Item extends Target>(
  aws: Aws,
  waves: readonly Wave[],
  instances: readonly Item[],
  isEmpty: (members: Item[]) => boolean = () => false,
): Promise<AccountsOfWaves> {
  const accounts = new Map<Wave, Set<string>>();
  for (const wave of waves) {
    const { organizationalUnitIds: ous, regions } = wave;
    const here = instances.filter(({ region }) => regions?.includes(region) ?? true);
    const [members = [], others = []] = intoWaves([wave], here);
    if (!ous?.length || others.length === 0) continue;
    const asking = organizationOf(aws).accountsIn(ous);
    const found = await (isEmpty(members) ? asking : asking.catch(ifUnreadable));
    if (found) accounts.set(wave, found);
  }
  return accounts;
}
