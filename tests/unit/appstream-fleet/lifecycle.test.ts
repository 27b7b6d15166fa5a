import { desks, ROLE, setUp, WORLDS } from "./setup";

describe.each(WORLDS)("%s", (_, world) => {
  test("a fleet is created, restarted for a new role, and destroyed", async () => {
    const { stack, appStream, fleet, takeWrites, expectSettled } = setUp(world);
    await stack.up(desks());
    expect(takeWrites()).toEqual(["CreateFleet", "StartFleet"]);
    await expectSettled();

    expect((await stack.preview(desks({ iamRoleArn: ROLE }))).warnings()).toContain("iamRoleArn needs a restart");
    await stack.up();
    expect(takeWrites()).toEqual(["StopFleet", "UpdateFleet", "StartFleet"]);
    expect(fleet().describe()).toMatchObject({ State: "RUNNING", IamRoleArn: ROLE });
    await expectSettled();

    await stack.destroy();
    expect(takeWrites()).toEqual(["StopFleet", "DeleteFleet"]);
    expect(appStream.fleetNames()).toEqual([]);
  });
});
