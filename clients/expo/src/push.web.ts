// Expo has no pushes on the web. The server's own browser table has Web Push.

export const canPush = false;
export const registerForPushes = async () => false;
export const onPushTapped = () => () => {};
