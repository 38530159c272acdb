#pragma once

namespace zl {

class MainWindow;
class ModelPage;

/// Carries tables between the Model view and the timeline, and exports what it makes.
void connectModelPage(ModelPage& page, MainWindow& window);

}  // namespace zl
